"""Shorter ways to name a person or a thing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from qgkit.editing import word_classes as words
from qgkit.editing.edits import catalogue
from qgkit.editing.edits.names import Person, Usage, person, second_role
from qgkit.editing.phrases import Phrase
from qgkit.surface import Spacing


@dataclass(frozen=True)
class Draft:
    """One way to write a phrase, before its dependents become keep-or-drop choices."""

    deps: Sequence[Phrase]
    edit: str = ""
    changes: Mapping[int, str] = field(default_factory=dict)  # new text by word index; empty text drops it
    keeps_head: bool = True
    fixed: Sequence[Phrase] = ()  # dependents that this draft cannot do without
    moved: Mapping[Phrase, float] = field(default_factory=dict)  # where among the words a dependent now goes
    deletes: Mapping[Phrase, str] = field(default_factory=dict)  # those that a named edit may drop
    absorbed: Sequence[Phrase] = ()  # words that the head's new text stands for
    plural: bool | None = None  # given for a verb in headline style, which the verbs under it then follow
    breaks: tuple[str, ...] = ()


def shortenings(phrase: Phrase, usage: Usage, full_sentence: bool, spacing: Spacing) -> Iterator[Draft]:
    """The phrase as it stands, and then each shorter name for the same thing."""
    parts = [part for part in (phrase, *phrase.deps) if part.relation != "possessive"]
    free = all(spacing.stands_free(part.first, part.last) for part in parts)
    free |= phrase.relation == "poss" and spacing.joints.keys().isdisjoint(range(phrase.first, phrase.last))
    if not (phrase.deps and phrase.is_noun and free):
        yield Draft(phrase.deps)
        return
    other = phrase.dep("appos")
    who = person(phrase)
    yield from _person(phrase, who, usage, full_sentence) if who else [Draft(phrase.deps)]
    if phrase.dep("possessive"):
        return
    if found := usage.acronym(phrase):
        acronym, span = found
        *others, host = sorted((p for p in phrase.walk() if p.head.index in span), key=lambda p: p is phrase)
        rest = [dep for dep in phrase.deps if dep not in others and dep.head.text != acronym]
        yield Draft(
            rest, catalogue.ACRONYM, {host.head.index: acronym}, absorbed=[p for p in others if p.is_name]
        )
    of = phrase.dep("prep_of")
    if of and not who and not full_sentence and _is_office_of(phrase, of):
        start = next((d.first for d in phrase.left if d.is_name or d.relation == "nn"), phrase.head.index)
        deps = [of.core if dep is of else dep for dep in phrase.deps]
        yield Draft(deps, catalogue.PLACE_FIRST, fixed=[of.core], moved={of.core: start - 0.5})
    if phrase.dep("conj") or phrase.relation in ("nn", "appos", "conj"):
        return
    if other and _renames(other, phrase, who) and (not full_sentence or other.is_name or other.dep("det")):
        yield Draft([other], catalogue.APPOSITIVE, keeps_head=False, fixed=[other])
    if of and of.core is not of and _only_contains(phrase, of.core):
        yield Draft([of.core], catalogue.CONTENTS, keeps_head=False, fixed=[of.core])


def _is_office_of(office: Phrase, of: Phrase) -> bool:
    """Is this "president of the US" or "Supreme Court of the UK", which a headline writes place first?"""
    place = of.core
    name = " ".join(word.text for word in place.tree.words if word.tag != "DT")
    short = name in words.COMMON_ACRONYMS or name in words.COMMON_ACRONYMS.values()
    plain = of in office.right[:1] and not place.right and not office.dep("poss")
    return short and plain and office.word in words.OFFICES


def _only_contains(container: Phrase, contents: Phrase) -> bool:
    """Is this "the city of Leeds" or "a total of 30"? "The capital of Peru" is not Peru."""
    named = contents.is_name and contents.head.entity != "PERSON"
    named &= container.lemma not in ("capital", "region", "district")
    plain = container.lemma in words.CONTAINERS and container.relation != "attr" and not container.is_name
    plain &= not any(d.relation == "nn" and d.head.entity != "GPE" and d.is_name for d in container.left)
    # "a town of Peru" is not Peru either
    return plain and (container.lemma == "total" or named and any(d.word == "the" for d in container.left))


def _person(phrase: Phrase, who: Person, usage: Usage, full_sentence: bool) -> Iterator[Draft]:
    # A surname may stand alone only where the article shows that it does.
    given = [part for dep in who.given for part in dep.walk()]
    shortens = phrase.head.text in usage.alone and phrase.relation not in ("conj", "rest")
    shortens &= len(given) <= 2 and not any(part.word in words.NAME_PARTICLES for part in given)
    deletes = dict.fromkeys(who.given[-1:], catalogue.SURNAME) if shortens else {}
    name = [*who.given, *phrase.right]
    yield Draft([*who.role, *name], fixed=who.role[-1:], deletes=deletes)
    if who.role and not (phrase.relation == "conj" and phrase.parent and second_role(phrase.parent)):
        # In "the mayor of Leeds Ana Ruiz", parsers put "Leeds" with the name, where it is no role to drop.
        place = who.role[-1].head.entity in ("GPE", "ORG") or phrase.token_before == "of"
        misplaced = phrase.relation == "pobj" and place and who.role[-1].word not in words.TITLES
        continues = phrase.relation == "appos" and not phrase.follows_comma  # "[Leeds Police] [Chief Ruiz]"
        if not (misplaced or continues) and (who.given or phrase.head.text not in usage.shared):
            yield Draft(name, catalogue.NO_ROLE, deletes=deletes)
        office = who.role[-1]
        telling = office.word.rstrip(".") not in words.HONORIFICS | {"king", "queen", "prince", "princess"}
        telling &= office.tag.startswith("NN") and len(who.role) + len(office.deps) > 1
        listed = phrase.relation == "conj" or phrase.dep(("conj", "possessive"))
        if telling and not listed and not full_sentence:
            yield Draft(who.role, catalogue.ROLE_ONLY, keeps_head=False, fixed=who.role[-1:])


def _renames(other: Phrase, phrase: Phrase, who: Person | None) -> bool:
    """Is this appositive the same thing again? "Leeds, England" and "Ruiz, 52" are not."""
    if other.token_before == "(" or any(d.is_verb and d.last < other.first for d in phrase.right):
        return False  # it would keep its brackets; it may rename some noun in that clause
    described = other.tag == "NN" and not other.is_name and (who or other.dep(("det", "poss")))
    named = other.is_name and (bool(person(other)) or other.head.entity == "PERSON") and not phrase.is_name
    titled = who is not None and other.word in words.TITLES
    renames = phrase.is_name and (described or titled) or named and phrase.tag == "NN"
    return bool(renames) and not other.is_time
