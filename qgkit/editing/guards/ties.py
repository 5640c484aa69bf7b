"""Guards that tie one word to another elsewhere. Most read the word order, and so hold in a wrong parse."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from qgkit.editing import word_classes as words
from qgkit.editing.guards import referents, scope
from qgkit.editing.phrases import YEAR, Phrase
from qgkit.surface import Spacing

Tie = tuple[str, Phrase, list[Phrase]]  # a guard, a word, and the words of which it needs one


def ties(sentence: Phrase, spacing: Spacing, full_sentence: bool) -> Iterator[Tie]:
    """Each word that a title may use only with another."""
    line = sorted(sentence.walk(), key=lambda phrase: phrase.head.index)
    for word in line:
        if referent := referents.antecedent(word):
            nouns = [p for p in referent.walk() if p.is_noun and p.head.index < word.first]
            yield "referents", word, nouns or [referent]
        yield from (("scope", word, [limit]) for limit in scope.field_of(word))
        if word.relation == "prep_from" and word.parent and (end := word.parent.dep("prep_to")):
            yield "dangling", word, [end]
        listed = full_sentence and word.relation == "conj" and word.token_before == ","
        if listed or word.word == "between":  # neither is whole without its "and"
            later = (p for p in line if p.relation == "cc" and p.head.index > word.head.index)
            yield from (("dangling", word, [p]) for p in islice(later, 1) if word.parent in [*p.ancestors()])
        dated = word.relation == "prep_in" and any(YEAR.fullmatch(w.text) for w in word.core.tree.words[:3])
        if dated and word.parent and word.parent.is_verb and spacing.sentence > spacing.start:
            yield "scope", word.parent, [word]  # or an old event would pass for news
        if word.relation == "vmod" and word.right and not word.left:  # "a treaty signed [on Monday]"
            yield "dangling", word, word.right
        if word.is_pp and word.word in ("as", "after", "before"):  # "as fire spread" parsed as a noun
            verbs = [p for p in word.walk() if p.relation == "vmod" and p.tag == "VBN" and not p.dep("agent")]
            yield from (("dangling", word, [verb]) for verb in verbs[-1:])
    for word, after in pairwise(line):
        yield from _neighbours(word, after, spacing)
    yield from _stray_auxiliaries(line)


def _neighbours(word: Phrase, after: Phrase, spacing: Spacing) -> Iterator[Tie]:
    """Two words that stand side by side, though the parse may have parted them."""
    pause, both = spacing.pauses.get(after.head.index), [word, after]
    opened = [after, *(above for above in after.ancestors() if above.first == after.head.index)][-1]
    same_name = word.head.entity == after.head.entity and word.head.entity in words.INSTITUTIONS | {"GPE"}
    related = word in after.ancestors() or after in word.ancestors() or word.relation == "nn"
    particle = word.word in words.NAME_PARTICLES and (after.is_name or word.word == "et")
    if not pause and (particle or same_name and word.is_name and after.is_name and not related):
        yield from (("names", word, [after]), ("names", after, [word]))
    if same_name and pause == "," and word.head.entity == "GPE" and word not in after.ancestors():
        yield "names", after, [word]  # in "the town of Ely, England voted", it was not England that voted
    state = after.word == "without" or after.relation in ("vmod", "amod") and after.parent is word
    if state and not pause:  # "leaves two of them [stranded]"
        objects = (p for p in (word, *word.ancestors()) if p.relation == "dobj")
        yield from (("arguments", p, [after]) for p in objects if p.parent and p.parent.lemma == "leave")
    hyphenated = "-" in word.head.text + spacing.joints.get(word.head.index, "")
    scores = hyphenated and all(p.head.text[0].isdigit() for p in both)
    if scores and pause == ",":  # "3-6, 6-4"
        yield from (("numbers", word, [after]), ("numbers", after, [word]))
    far = word.lemma in words.UNITS and word.dep("num") and after.word in words.DIRECTIONS
    gap = word.lemma in words.PERIODS and word.relation == "npadvmod" and after.word in ("after", "before")
    if (far or gap and not word.is_time) and not pause:
        yield "numbers", word, [after]  # "nine miles north", "a day after"
    trails = word.parent is not None and word in word.parent.right and not word.deps
    if trails and word.relation == "cc" and (opened.relation != "conj" or opened.parent is not word.parent):
        yield from (("dangling", word, [opened]), ("dangling", opened, [word]))
    elif (
        trails and word.tag in ("IN", "TO", "WRB") and not (word.relation == "prt" or pause or after.is_verb)
    ):
        yield "dangling", word, [opened]
        if opened.is_noun and not opened.is_time:
            yield "dangling", opened, [word]


def _stray_auxiliaries(line: Sequence[Phrase]) -> Iterator[Tie]:
    """A "would" or a "not" that the parser gave to no verb belongs to the next one."""
    for number, word in enumerate(line):
        modal = word.tag == "MD" and not word.subject
        if (modal or word.word in ("not", "n't", "never")) and word.parent and not word.parent.is_verb:
            verbs = [later for later in line[number + 1 : number + 5] if later.tag == "VB"]
            yield from (("modality" if modal else "negation", verb, [word]) for verb in verbs[:1])
