"""People's names, and the short forms that an article itself uses."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from qgkit.editing import word_classes as words
from qgkit.editing.phrases import Phrase
from qgkit.syntax import Document, Word

DEFINED_ACRONYM = re.compile(r"((?:[A-Z][\w.'-]*,? (?:(?:of|and|for|the|on) )*){2,8})\(([A-Z]{2,6})\)")


@dataclass(frozen=True)
class Person:
    """The parts before a surname: "former Prime Minister" and "Ana" in "former Prime Minister Ana Ruiz"."""

    role: list[Phrase]
    given: list[Phrase]


class Usage:
    """How one article refers to things."""

    def __init__(self, doc: Document) -> None:
        self.alone: set[str] = set()  # capitalised words that stand with no other part of a name
        self.counts: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()
        for tree in doc.sentences:
            texts = ["", *(word.text for word in tree.words), ""]
            lemmas = [word.lemma.lower() for word in tree.words]
            self.counts.update(lemmas)
            self.pairs.update(zip(lemmas, lemmas[1:], strict=False))
            for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
                opens = not before[:1].isupper() or _is_title(before)
                if text[0].isupper() and opens and not after[:1].isupper():
                    self.alone.add(text)
        runs = ([*run] for tree in doc.sentences for named, run in groupby(tree.words, _is_personal) if named)
        bearers = Counter(surname for _, surname in {(run[0].text, run[-1].text) for run in runs if run[1:]})
        self.shared = {surname for surname, count in bearers.items() if count > 1}  # as relatives' are
        self.alone -= self.shared
        self.acronyms = dict(words.COMMON_ACRONYMS)
        for name, acronym in DEFINED_ACRONYM.findall(doc.text):
            parts = name.split()
            for start in range(len(parts) - 1):
                initials = "".join(part[0] for part in parts[start:] if part[0].isupper())
                if initials == acronym and parts[start][0].isupper():
                    self.acronyms[" ".join(parts[start:])] = acronym

    def always_together(self, modifier: Phrase, head: Phrase) -> bool:
        """Does the article treat these two words as one term, as with "black hole"?"""
        together = self.pairs[modifier.lemma, head.lemma]
        return together >= 2 and together > 0.6 * self.counts[head.lemma]

    def acronym(self, phrase: Phrase) -> tuple[str, range] | None:
        """The acronym for a name that takes in this phrase's head or stands before it, and its words."""
        spans = [range(dep.first, end + 1) for dep in phrase.left for end in _ends(phrase)]
        spans += [range(phrase.head.index, end + 1) for end in _ends(phrase)]
        spans += [range(a.first, b.last + 1) for a, b in pairwise(phrase.left) if not a.deps and not b.deps]
        for span in spans if any(dep.core.is_name for dep in phrase.deps) else ():
            if (name := " ".join(phrase.sentence_words[i].text for i in span)) in self.acronyms:
                return self.acronyms[name], span
        return None


def _is_personal(word: Word) -> bool:
    named = word.entity == "PERSON" if word.entity else word.tag == "NNP"  # not every parser gives entities
    return named and word.text.istitle() and not _is_title(word.text)


def _ends(phrase: Phrase) -> list[int]:
    return [*(dep.last for dep in reversed(phrase.right)), phrase.head.index]


def person(phrase: Phrase) -> Person | None:
    """If this phrase names a person, its parts. A title shows that it does, where no parser says so."""
    named = phrase.is_name and phrase.tag.startswith("NN") and phrase.word[-1].isalpha()
    if not named or _is_title(phrase.word):
        return None
    before = list(phrase.left)
    given: list[Phrase] = []
    while before and before[-1].relation == "nn" and before[-1].is_name and not _is_title(before[-1].word):
        if before[-1].head.entity != phrase.head.entity or any(_is_title(p.word) for p in before[-1].walk()):
            break
        given.insert(0, before.pop())
    titled = bool(before) and before[-1].relation == "nn" and _is_title(before[-1].word)
    titled = titled and before[-1].head.entity != (phrase.head.entity or "none")
    if titled or phrase.head.entity == "PERSON":
        return Person(before, given) if not before or before[-1].relation == "nn" else None
    return None


def second_role(first: Phrase) -> bool:
    """Is this "actress and model Ana Ruiz": two roles of one person, and not two people?"""
    second = first.dep("conj")
    if not second or first.tag in ("NNS", "NNPS") or person(first) or second.dep(("det", "poss")):
        return False
    who = person(second)
    apposed = second.tag == "NN" and (second.dep("appos") or first.deps[-1].relation == "appos")
    named = bool(who and who.role or apposed)
    return named and (first.tag == "NN" or _is_title(first.word))


def _is_title(text: str) -> bool:
    return text.lower().rstrip(".") in words.TITLES
