"""Words as a reader counts them.

A parser splits "can't", "$5" and "long-running" into several tokens. Here the first token of such a
group costs 1 and the rest are attached to it at no cost. Punctuation never enters the forest: it is
noted here, and `text.write` puts back the marks that the chosen words still need.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from qgkit.syntax import Tree, Word
from qgkit.syntax.labels import is_punctuation

CLITIC = re.compile(r"n['’]t|['’](s|re|ve|ll|d|m)", re.IGNORECASE)
BRACKETS = {"(": ")", "[": "]", "{": "}"}
QUOTES = {'"': '"', "“": '"', "”": '"', "``": '"', "''": '"', "«": '"', "»": '"'}
QUOTES |= {"'": "'", "‘": "'", "’": "'", "`": "'"}
PAUSE = re.compile(r"[,;—―…]|--|\.\.")  # these part two words even with no space around them


@dataclass(frozen=True, slots=True)
class Token:
    """One word of a title, and where it came from."""

    text: str
    sentence: int | None = None  # None for a word that a rule inserted
    index: int | None = None
    rule: str | None = None  # the rule that inserted or changed it
    attached: bool = False  # written onto the word before, like "n't"

    @property
    def length(self) -> int:
        """What this token adds to `len(title.text.split())`."""
        return len(self.text.split()) - self.attached


@dataclass(frozen=True)
class Pair:
    """Quotation marks or brackets, and the indexes of the words between them."""

    opening: str
    closing: str
    inside: range


class Spacing:
    """How one sentence's words are joined and parted.

    >>> spacing = Spacing(Tree.from_nltk("(S (NP (PRP We)) (VP (MD ca) (RB n't) (VP (VB pay))) (. .))"))
    >>> [spacing.token(word).length for word in spacing.words]
    [1, 1, 0, 1]
    """

    def __init__(self, tree: Tree, sentence: int = 0, start: int = 0) -> None:
        self.tree, self.sentence = tree, sentence
        self.start = start  # the number of its article's first sentence, where several are joined
        self.words = [word for word in tree.words if not is_punctuation(word)]
        self._is_word = {word.index for word in self.words}
        self.joints: dict[int, str] = {}  # for an attached word: the hyphen, or nothing, before it
        self.pauses: dict[int, str] = {}  # for any other: the comma or colon before it, if there is one
        self.following = {a.index: b.index for a, b in zip(self.words, self.words[1:], strict=False)}
        self._first = tree.words[0].index
        for before, word in zip(self.words, self.words[1:], strict=False):
            self._read_gap(before, self._between(before.index, word.index), word)

    def token(self, word: Word) -> Token:
        """A source word, unchanged."""
        return Token(word.text, self.sentence, word.index, None, word.index in self.joints)

    def edges(self, phrase: Tree) -> tuple[int, int] | None:
        """The indexes of a phrase's first and last word, or None if it is all punctuation."""
        indexes = [word.index for word in phrase.words if word.index in self._is_word]
        return (indexes[0], indexes[-1]) if indexes else None

    def joined_to_next(self, index: int) -> bool:
        """Is the word after this one attached to it?"""
        return self.following.get(index) in self.joints

    def stands_free(self, first: int, last: int) -> bool:
        """Can these words be dropped or lifted without cutting through a word as a reader sees it?"""
        return first not in self.joints and not self.joined_to_next(last)

    @cached_property
    def pairs(self) -> list[Pair]:
        """The quotation marks and brackets that both open and close in this sentence."""
        found: list[Pair] = []
        waiting: list[tuple[str, str, int]] = []
        for word in filter(is_punctuation, self.tree.words):
            mark = QUOTES.get(word.text, word.text)
            opened = [entry for entry in waiting if entry[1] == mark]
            if opened and not (mark in QUOTES and self._opens(word)):
                opening, closing, start = opened[-1]
                del waiting[waiting.index(opened[-1]) :]
                found.append(Pair(opening, closing, range(start + 1, word.index)))
            elif mark in BRACKETS or (mark in QUOTES and self._opens(word)):
                waiting.append((mark, BRACKETS.get(mark, mark), word.index))
        return found

    @cached_property
    def bracketed(self) -> list[range]:
        """The indexes of the words within each pair of brackets."""
        return [pair.inside for pair in self.pairs if pair.opening in BRACKETS]

    def spelling(self, token: Token) -> str:
        """A token's text, with the bracket that a tokeniser cut from a word like "owner(s)"."""
        after = self._between(token.index, token.index + 2) if token.index is not None else ()
        unclosed = [b for a, b in BRACKETS.items() if token.text.count(a) > token.text.count(b)]
        return token.text + (after[0].text if after and after[0].text in unclosed else "")

    def _between(self, first: int, last: int) -> Sequence[Word]:
        return self.tree.words[first + 1 - self._first : last - self._first]

    def _opens(self, quote: Word) -> bool:
        if quote.text in ("``", "“", "‘", "`", "«"):
            return True
        before = self._between(quote.index - 2, quote.index) if quote.index > self._first else ()
        starts = not before or before[0].space_after or before[0].text in "([:—"
        return starts and (not quote.space_after or quote.tag == "``")

    def _read_gap(self, before: Word, marks: Sequence[Word], word: Word) -> None:
        gap = "".join(m.text for m in marks if m.text not in QUOTES and m.text not in "()[]{}")
        tight = not any(w.space_after for w in (before, *marks))
        score = gap in ("-", "–") and before.text.isdigit() and word.text.isdigit()
        clitic = not gap and (word.tag == "POS" or CLITIC.fullmatch(word.text))
        introduces_quote = gap == ":" and len(marks) > 1
        if clitic or score or (tight and not PAUSE.search(gap) and not introduces_quote):
            self.joints[word.index] = gap
        elif ":" in gap:
            self.pauses[word.index] = ":"
        elif re.search(r"[,;—―–/!?]|--", gap) or (gap == "-" and before.space_after):
            self.pauses[word.index] = ","  # a free-standing dash would count as a word
