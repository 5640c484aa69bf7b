"""The tests behind the `scope` guard: where leaving a modifier out would make a larger claim.

"Police arrested young drivers" implies "police arrested drivers", but "the law bans young drivers" does
not imply "the law bans drivers".
"""

from collections.abc import Iterator

from qgkit.editing import word_classes as words
from qgkit.editing.phrases import Phrase
from qgkit.syntax.labels import COMPLEMENTS, SUBJECTS


def limits_scope(dep: Phrase, head: Phrase) -> bool:
    """Under "all", "no" or "ban", a shorter phrase makes a larger claim."""
    if dep in head.left and head.is_noun and _picks_out(dep, head):
        return True
    if (dep.word in words.LIMITERS and dep.relation != "amod" and not dep.is_name) or _is_rate(dep, head):
        return True
    if head.is_verb:  # "is only held on Sundays"; "bans smoking in cars"
        limited = any(d.word == "only" for d in head.left) or head.lemma in words.OUTLAWING
        return limited and _restricts(dep) and dep in [d for d in head.right if d.is_pp][:1]
    if head.is_name or dep.is_time or not _restricts(dep) or dep.word in words.BACKDROPS:
        return False
    quantified = any(d.word in words.QUANTIFIERS for d in head.left)
    return quantified or any(test(head) for test in (_is_ruled_out, _is_measured, _is_subject_of_rule))


def _is_rate(dep: Phrase, head: Phrase) -> bool:
    """Is this the "each month" of "pays $40 each month"?"""
    each = dep.lemma in words.PERIODS and any(d.word in ("each", "every", "a", "an") for d in dep.left[-1:])
    counted = any(word.tag == "CD" and word.index < dep.first for word in head.tree.words)
    gap = any(word.text in ("after", "before") for word in dep.sentence_words[dep.last + 1 : dep.last + 2])
    return each and counted and not gap and dep.relation == "npadvmod" and dep in head.right


def _picks_out(dep: Phrase, noun: Phrase) -> bool:
    """Does this say how much of a set is meant: "some drugs", "all nine", "the first pilot to land"?"""
    counted = noun.tag == "CD" or noun.dep("num")
    some = dep.word in ("most", "more", "certain", "some", "many", "half", "every", "both")
    some |= dep.tag == "JJS" and [above.word for above in noun.ancestors()][:2] == ["of", "one"]
    some |= _is_ranking(dep) and (noun.relation == "attr" or any(d.is_verb for d in noun.right))
    return some or bool(counted and dep.word in ("all", "first", "last", "next"))


def _is_ruled_out(noun: Phrase) -> bool:
    """Is this the kind of thing that is banned or denied, or that a "not" is about?"""
    for inner, above in _links(noun):
        if inner.is_noun and not is_kind(inner):
            return False  # a particular thing is the same thing under any description
        if above.is_verb and (above.is_negated or above.lemma in words.OUTLAWING | words.DENYING):
            return inner.relation in COMPLEMENTS or inner.word == "from"
        if above.lemma in words.BANS and inner.word in ("on", "against"):
            return True
    return False


def _is_measured(noun: Phrase) -> bool:
    """Is this what a figure measures? "Sales of new cars fell 9%" is not "sales of cars fell 9%"."""
    chain = [noun, *(above for _, above in _links(noun) if not above.is_verb)]
    verb = chain[-1].parent if chain[-1].relation in SUBJECTS else None
    if verb and verb.lemma in words.CHANGES:
        return any(word.tag == "CD" for dep in verb.right if not dep.is_time for word in dep.walk())
    return len(chain) > 2 and chain[1].word == "of" and chain[2].word in words.SHARES  # "half of young men"


def _is_subject_of_rule(noun: Phrase) -> bool:
    """Is this part of the subject of a general rule: "drivers under 21 must pay"?"""
    chain = [noun, *(above for _, above in _links(noun))]
    verb = chain[-1].parent
    if chain[-1].relation not in SUBJECTS or verb is None or verb.lemma in words.SPEECH:
        return False
    return verb.first_verb.tag == "MD" and all(map(is_kind, chain)) and chain[-1].tag == "NNS"


def is_kind(phrase: Phrase) -> bool:
    """Does this name a kind of thing, as "ferries" and "any ferry" do, and not some particular ones?"""
    particular = any(
        d.relation in ("det", "poss", "num") and d.word not in words.QUANTIFIERS for d in phrase.left
    )
    particular |= phrase.tree.words[0].text.lower() == "the"
    return not (particular or phrase.is_name or phrase.tag in ("CD", "PRP", "VBD") or phrase.is_time)


def _links(phrase: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    """Each phrase around this one with its head, for as long as it runs on from that head without a break."""
    for inner in (phrase, *phrase.ancestors()):
        above = inner.parent
        if above is None or inner not in above.right or inner.follows_comma:
            return
        yield inner, above
        if inner.relation in ("advcl", "conj", "appos"):
            return


def field_of(rank: Phrase) -> list[Phrase]:
    """All that says among what a thing is "first" or "largest": "the first win in senior rugby"."""
    if rank.tag == "JJS" and rank.relation in ("attr", "acomp"):
        noun = rank  # "was the worst for years"
    elif rank.parent and _is_ranking(rank):
        noun = rank.parent.parent or rank.parent if rank.parent.relation in ("nn", "num") else rank.parent
    else:
        return []
    beside = [d for d in (noun.parent.right if noun.parent else ()) if d.first > noun.last]
    found = [d for d in noun.deps if d is not rank and (_restricts(d) or d.word == "ever")]
    found += [d for d in beside if d.word == "since" or d.word in ("in", "for") and d.first == noun.last + 1]
    found += [d for pp in found for d in pp.core.right if d.word in ("in", "since", "for") and not d.is_time]
    return [limit for limit in found if limit.core.word not in words.MOMENTS]


def _is_ranking(dep: Phrase) -> bool:
    """Is this a superlative or an ordinal on a noun?"""
    noun = dep.parent
    if not noun or noun.is_verb or dep not in noun.left or dep.relation not in ("amod", "advmod"):
        return False
    superlative = any(
        w.tag in ("JJS", "RBS") and w.text.lower() not in ("latest", "least") for w in dep.tree.words
    )
    return dep.relation == "amod" and superlative or dep.word in words.ORDINALS


def _restricts(dep: Phrase) -> bool:
    """Does this modifier narrow down which thing its noun means?"""
    narrowing = dep.is_pp or dep.relation in ("rcmod", "vmod", "poss", "nn", "amod")
    return narrowing and not dep.follows_comma and dep.tag != "PRP$"
