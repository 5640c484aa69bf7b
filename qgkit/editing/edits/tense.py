"""Headline verbs: the present tense, "to" for the future, and no needless auxiliary."""

from typing import NamedTuple

from qgkit.editing import word_classes as words
from qgkit.editing.edits.names import second_role
from qgkit.editing.phrases import YEAR, Phrase
from qgkit.surface import Spacing
from qgkit.syntax.lexicon import past_tense, verb_lemmas

PRESENT, PERFECT, FUTURE, NO_BE = "present tense", "perfect to present", "will to 'to'", "drop 'be'"
UNSHIFT, PARTICIPLE = "undo backshift", "participle to present"
IRREGULAR = {"be": ("is", "are"), "have": ("has", "have"), "do": ("does", "do")}
SAME_TIME = ("after", "as", "when", "while", "before", "although", "though")
NEWS_SENTENCES = 4  # later sentences give background, unless they are dated this week


class Role(NamedTuple):
    """How a clause is used, which decides how its verb may be written."""

    alone: bool = False  # it is the title's main clause
    follows_headline_verb: bool = False  # the verb above it is in headline style, so this one must match
    plural: bool | None = None  # the number of a subject that it borrows
    reported: bool = False  # it comes under "said", where "would" means "will"
    without_subject: bool = False


PLAIN = Role()


class Restyling(NamedTuple):
    """One way to rewrite a verb with its auxiliaries."""

    edit: str
    changes: dict[int, str]  # new text by word index; empty text drops the word
    breaks: tuple[str, ...] = ()


def role_of(dep: Phrase, plural: bool | None) -> Role:
    """The role of a verb's dependent. `plural` is None unless that verb is in headline style."""
    if plural is None or not dep.is_verb or not dep.parent:
        return PLAIN
    if dep.relation == "conj":
        return Role(follows_headline_verb=True, plural=None if dep.subject else plural)
    if dep.relation == "advcl" and dep.subject and any(d.word in SAME_TIME for d in dep.left):
        return Role(follows_headline_verb=True)
    said = dep.parent.lemma in words.SPEECH and dep.parent.tag in ("VBD", "VBN")
    return Role(reported=said and dep.relation == "ccomp")


def styles_for(verb: Phrase, role: Role, plural: bool, spacing: Spacing, full: bool) -> list[Restyling]:
    """The forms that a verb may take in its role: in a headline, or in a `full` sentence."""
    if _is_promoted(verb, role) and full:
        past = verb.sentence.tag == "VBD" and verb.lemma != "be" and past_tense(verb_lemmas(verb.word)[0])
        return [Restyling(PARTICIPLE, {verb.head.index: past})] if past else []
    if _is_promoted(verb, role):
        styles = [Restyling(PARTICIPLE, {verb.head.index: _inflect(verb, plural)})]
    elif role.follows_headline_verb and verb.parent and not verb.subject and not verb.auxiliaries:
        styles = [] if _shares_auxiliary(verb, verb.parent) else _restylings(verb, plural, False)
    elif role.alone or role.follows_headline_verb:
        styles = _restylings(verb, plural, role.reported) if verb.is_finite else []
    elif verb.relation == "ccomp" and verb in verb.sentence.left and not _is_background(verb, 0):
        # "Floods have killed 9, officials say" leads with its news. A past tense there may be old news.
        styles = [style for style in _restylings(verb, plural, False) if style.edit != PRESENT]
    else:  # a reported clause keeps its tense, and can lose only its "be"
        simple = verb.subject and not any(d.is_verb for d in verb.subject.right)
        bare = role.reported and verb.is_passive and simple and not verb.dep("mark")
        styles = [style for style in _restylings(verb, plural, False) if bare and style.edit == NO_BE]
    subject = None if role.without_subject else verb.subject
    if subject and (subject.tag == "PRP" or subject.relation == "expl"):  # never "after he arrested"
        styles = [style for style in styles if style.edit not in (NO_BE, FUTURE)]
    place = spacing.sentence - spacing.start
    if role.alone and (_is_background(verb, place) or "?" in verb.tree.words[-1].text):
        return []
    if role.reported and (role.alone or not full):  # a full sentence has room for the speaker's "would"
        styles += _unshifted(verb, plural)
    if full:  # only "said" may become "says"
        styles = [s for s in styles if s.edit == UNSHIFT or s.edit == PRESENT and verb.word == "said"]
    return [style for style in styles if all(spacing.stands_free(i, i) for i in style.changes)]


def is_participle(verb: Phrase) -> bool:
    """Is this a known verb in -ing, with no auxiliary?"""
    return verb.tag == "VBG" and not verb.auxiliaries and bool(verb_lemmas(verb.word))


def _is_promoted(verb: Phrase, role: Role) -> bool:
    """Is this a participle that has been given a subject, or one that is joined to such a participle?"""
    joined = role.follows_headline_verb and verb.parent is not None and is_participle(verb.parent)
    return is_participle(verb) and not verb.subject and (joined or role.alone and role.without_subject)


def _unshifted(verb: Phrase, plural: bool) -> list[Restyling]:
    """The tense that the speaker used: "said it would close" stands for "it will close"."""
    if not verb.auxiliaries:
        return []
    first, *others = verb.auxiliaries
    if verb.subject and verb.subject.word in ("i", "you"):
        return []
    supposed = any(dep.relation == "advcl" and dep.mentions(words.CONDITIONS) for dep in verb.deps)
    supposed |= verb.subject is not None and verb.subject.is_verb  # "closing it would hurt"
    if first.word == "would" and verb.lemma != "like" and not supposed:
        text = "" if any(aux.lemma == "have" for aux in others) else "will"
    elif first.word == "had":
        text = present("have", plural)
    else:
        ongoing = first.word in ("was", "were") and verb.tag == "VBG"
        text = present("be", first.word == "were") if ongoing else ""
    return [Restyling(UNSHIFT, {first.head.index: text})] if text else []


def _is_background(verb: Phrase, sentence: int) -> bool:
    """Would the present tense pass off an old event as news?"""
    dates = [d.core.word for above in (verb, *verb.ancestors()) for d in above.deps if d.is_time]
    years = [w.text for d in verb.deps if d.is_time for w in d.tree.words if YEAR.fullmatch(w.text)]
    long_ago = any(d.word == "ago" and d.mentions(("year", "years", "months")) for d in verb.deps)
    long_ago |= any(d.word in ("previously", "formerly", "originally", "once") for d in verb.left)
    past = verb.first_verb.tag == "VBD"
    long_ago |= past and any(d.relation == "prep_in" and YEAR.fullmatch(d.core.word) for d in verb.deps)
    if long_ago or (sentence > 0 and (years or "ago" in dates)) or any(y.startswith("1") for y in years):
        return True
    speaker = verb.parent.subject if verb.parent and verb.relation == "ccomp" else None
    finding = speaker is not None and speaker.mentions(words.SCHOLARS)  # "a study shows that Romans ate"
    if past and finding and not any(d.is_time for d in verb.deps):
        return True
    return past and verb.lemma != "say" and sentence >= NEWS_SENTENCES and words.MOMENTS.isdisjoint(dates)


def _shares_auxiliary(conjunct: Phrase, first: Phrase) -> bool:
    """Is this second verb right as it stands: "arrested and charged", "to close and sell"?"""
    still_passive = first.is_passive and (conjunct.tag == "VBN" or not conjunct.dep("dobj"))
    return still_passive or first.tag == "VBG" or any(aux.tag == "MD" for aux in first.auxiliaries)


def _restylings(verb: Phrase, plural: bool, reported: bool) -> list[Restyling]:
    auxiliaries = verb.auxiliaries
    chain = [aux.lemma if aux.lemma in IRREGULAR else aux.word for aux in auxiliaries]
    at, own = [aux.head.index for aux in auxiliaries], verb.head.index
    first = verb.first_verb
    negated = verb.dep("neg") is not None
    if first.word == "will" or (first.word == "would" and reported):
        stative = verb.tag == "VBG" or verb.lemma in ("be", "like", "hope", "want", "need")
        plain = chain and not (negated or stative or "have" in chain)
        return [Restyling(FUTURE, {at[0]: "to"})] if plain else []
    if first.word == "had" and not reported:
        return []  # the past perfect tells background, not news
    if verb.is_passive:
        return _passive(verb, chain, at, plural)
    if chain == ["be"] and verb.tag == "VBG" and first.tag != "VBD":
        return [Restyling(NO_BE, {at[0]: ""})]
    if chain == ["do"] and first.tag == "VBD":
        return [Restyling(PRESENT, {at[0]: present("do", plural)})]
    if verb.lemma == "be":  # "Iran is close to a deal"
        planned = any(d.relation == "xcomp" and d.dep("aux") for d in verb.right[:1])  # "Leeds is to vote"
        planned = planned and verb.subject is not None and verb.subject.lemma not in words.PURPOSES
        state = planned or verb.dep("acomp") or any(d.is_pp for d in verb.right[:1])
        droppable = state and not chain and verb.tag != "VBD" and not verb.dep("attr")
        return [Restyling(NO_BE, {own: ""})] if droppable else []
    if verb.tag not in ("VBD", "VBN") or verb.lemma == "have" or not verb_lemmas(verb.word):
        return []  # a parser only guesses at the stem of a verb that no dictionary has
    if chain == ["have"] and not negated and not _has_lasted(verb):
        return [Restyling(PERFECT, {at[0]: "", own: _inflect(verb, plural)})]
    return [] if chain else [Restyling(PRESENT, {own: _inflect(verb, plural)})]


def _has_lasted(verb: Phrase) -> bool:
    """Is this a perfect that tells how long: "has run since May", "has run for years"?"""
    spans = any(d.word == "for" and d.core.lemma in words.PERIODS and not d.core.deps for d in verb.deps)
    return spans or verb.dep("prep_since") is not None


def _passive(verb: Phrase, chain: list[str], at: list[int], plural: bool) -> list[Restyling]:
    if chain not in (["be"], ["have", "be"], ["be", "be"]) or (len(chain) == 2 and verb.dep("neg")):
        return []
    if chain == ["be", "be"]:
        return [Restyling(NO_BE, {at[0]: ""})]
    dropped = dict.fromkeys(at, "")
    # A bare participle can read as a past tense: "Ruiz was paid $5" is not "Ruiz paid $5".
    misleads = verb.dep(("dobj", "iobj", "ccomp")) or (verb.relation == "conj" and not verb.subject)
    if misleads or (verb.lemma in words.EITHER_VOICE and not verb.dep("agent")):
        with_be = Restyling(PRESENT, dropped | {at[-1]: present("be", plural)})
        return [Restyling(NO_BE, dropped, ("voice",)), with_be]
    return [Restyling(NO_BE, dropped)]


def is_plural(subject: Phrase, verb: Phrase) -> bool:
    """Does this subject take a plural verb?"""
    listed = subject.dep("conj") and not any(d.word == "or" for d in subject.right)
    marked = verb.auxiliaries[0].word if verb.auxiliaries else ""
    if marked in ("has", "was", "is"):
        return False
    if marked in ("have", "were", "are") and (listed or subject.word.endswith("s") or subject.tag == "JJR"):
        return True
    split = any(d.word == "and" and d.right for d in subject.right)  # see `repairs.py`
    if split or subject.word in words.ALWAYS_PLURAL or any(d.word == "both" for d in subject.left):
        return True
    if listed and (second := subject.dep("conj")):  # but "Marks and Spencer" is one firm
        if second_role(subject):
            return False
        return not (
            subject.head.entity == second.head.entity == "ORG" and not subject.left and not second.deps
        )
    of = subject.dep("prep_of")
    the_number = subject.word == "number" and any(d.word == "the" for d in subject.left)
    if of and subject.word in words.SHARES and not the_number:
        return of.core.tag == "CD" or is_plural(of.core, verb)
    if subject.tag == "CD":
        named = any(d.relation == "nn" and d.is_name for d in subject.left)  # "Apollo 11"
        return subject.word not in ("one", "1") and not named
    one_name = subject.is_name and (subject.word in words.SINGULAR_NAMES or subject.head.entity == "PERSON")
    one_name |= subject.head.text.isupper()
    one_name |= any(d.word.rstrip(".") in words.HONORIFICS for d in subject.left)
    # A surname in -s is often tagged as a plural. A people or a party is marked as such, or takes "the".
    one_name |= subject.is_name and not subject.deps and subject.head.entity in ("ORG", "GPE")
    one_name |= subject.word.endswith("news")
    return subject.tag in ("NNS", "NNPS") and not one_name


def _inflect(verb: Phrase, plural: bool) -> str:
    known = verb_lemmas(verb.word)  # a parser's lemma can be a guess, like "hop" for "hoped"
    base = verb.lemma if verb.lemma in known and verb.lemma != verb.word else known[0]
    text = present(base, plural)
    return text.upper() if verb.head.text.isupper() else text


def present(base: str, plural: bool) -> str:
    """A verb's present tense.

    >>> present("deny", plural=False), present("be", plural=True)
    ('denies', 'are')
    """
    if base in IRREGULAR:
        return IRREGULAR[base][plural]
    if plural:
        return base
    after_consonant = base[-2:-1] not in "aeiou"
    if base.endswith("y") and after_consonant:
        return base[:-1] + "ies"
    sibilant = base.endswith(("s", "x", "z", "ch", "sh"))
    return base + ("es" if sibilant or base.endswith("o") and after_consonant else "s")
