"""Mend the mistakes that parsers make most often. Only the flat view changes, never the tree."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from qgkit.editing import word_classes as words

if TYPE_CHECKING:
    from qgkit.editing.phrases import Phrase


def mend(phrase: Phrase) -> None:
    """Relabel or move this phrase's dependents. One that just continues its neighbour is called "rest"."""
    _mend_prepositions(phrase)
    if phrase.is_verb:
        _mend_subject(phrase)


def _mend_prepositions(phrase: Phrase) -> None:
    """Parsers at times hang a preposition and its object side by side."""
    for bare, noun in pairwise(phrase.right[:]):
        adjacent = bare.last + 1 == noun.first and noun.is_noun and not noun.is_time
        if bare.is_pp and not bare.deps and adjacent and noun.relation != "dobj":
            noun.relation = "pobj"
            _hand_over(phrase, noun, bare)
        elif bare.word in words.PAIRED_PREPOSITIONS and not bare.deps and noun.is_pp and noun.deps:
            _hand_over(phrase, noun, bare)  # "along with"


def _mend_subject(phrase: Phrase) -> None:
    """Parsers often split a long subject in two, as in "[the roof of a church in] [Leeds] fell"."""
    for dep in phrase.left:  # "Leeds" in "Leeds, England votes"
        if dep.relation == "npadvmod" and any(word.entity == "GPE" for word in dep.tree.words):
            dep.relation = "dep"
    for noun, verb in pairwise(phrase.left[:]):  # "[Towns] [hoping to grow] are building"
        if noun.relation == "nsubj" and verb.relation == "csubj" and noun.last + 1 == verb.first:
            verb.relation = "rest"
            _hand_over(phrase, verb, noun)
    nouns = [d for d in phrase.left if d.relation in ("nsubj", "nsubjpass", "dep") and d.is_noun]
    if len(nouns) != 2 or {d.relation for d in nouns} == {"dep"}:
        return
    first, second = nouns
    if phrase.left.index(second) != phrase.left.index(first) + 1 or first.tree.words[0].tag == "IN":
        return
    gap = [word.text for word in phrase.tree.words if first.last < word.index < second.first]
    place = second.is_name and not second.right and any(w.text[0].isupper() for w in first.tree.words[-2:])
    if not gap and second.tree.words[0].text in ("The", "A", "An"):
        first.relation = "label"  # of a picture, run into the text
    elif gap in ([], ["-"]) or ("," in gap and place):
        first.relation = second.relation if first.relation == "dep" else first.relation
        second.relation = "appos" if gap and second.is_name and not second.right else "rest"
        _hand_over(phrase, second, first)


def _hand_over(phrase: Phrase, dep: Phrase, neighbour: Phrase) -> None:
    phrase.deps.remove(dep)
    (phrase.left if dep in phrase.left else phrase.right).remove(dep)
    _append(neighbour, dep)


def _append(phrase: Phrase, rest: Phrase) -> None:
    """Hang `rest` from this phrase's last word, so that the two stay or go together."""
    phrase.last = rest.last
    if phrase.right:
        _append(phrase.right[-1], rest)
    else:
        rest.parent = phrase
        phrase.deps.append(rest)
        phrase.right.append(rest)
