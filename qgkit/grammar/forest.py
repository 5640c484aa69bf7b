"""The packed CHOICE forest: every title that the grammar can make of a document, with shared parts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from string import ascii_lowercase

from qgkit.display import Drawable
from qgkit.errors import QGError
from qgkit.grammar.edit import Edit
from qgkit.grammar.rule import Rule
from qgkit.readonly import freeze
from qgkit.surface import Spacing, Token
from qgkit.surface.text import agree_articles
from qgkit.syntax import Document, Path, Tree
from qgkit.syntax.lexicon import STOP_WORDS


@dataclass(frozen=True, eq=False, repr=False)
class Alternative:
    """One way to write a phrase: nodes to be written in their turn, and words."""

    parts: tuple[Node | Token, ...]
    penalty: float = 0.0  # g = log(n / N), never above zero
    rule: Rule | Edit | None = None  # None for the unchanged phrase
    breaks: tuple[str, ...] = ()  # the guards that forbid it

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """The nodes that this alternative needs."""
        return tuple(part for part in self.parts if isinstance(part, Node))

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        """The words that this alternative writes itself."""
        return tuple(part for part in self.parts if isinstance(part, Token))

    @cached_property
    def reach(self) -> frozenset[int]:
        """The indexes of the source words that it can write, itself or through its nodes."""
        own = frozenset(token.index for token in self.tokens if token.index is not None)
        return own.union(*(alternative.reach for node in self.nodes for alternative in node.alternatives))

    @property
    def text(self) -> str:
        """Its words, with every node below left at its first alternative."""
        return plain_text(token for part in self.parts for token in tokens_of(part, {}))

    def __repr__(self) -> str:
        return f"Alternative({self.text!r}, g={self.penalty:.2f})"


@dataclass(frozen=True, eq=False, repr=False)
class Node(Drawable):
    """A source phrase, to be written under a target label. With several alternatives it is a CHOICE."""

    sentence: int
    path: Path
    source: Tree
    label: str
    alternatives: tuple[Alternative, ...]
    optional: bool = False  # a bare keep-or-drop choice around the phrase; it has no salience of its own
    number: int = field(default=0, init=False)  # given once, by its Forest: see `Forest.__post_init__`

    @property
    def is_choice(self) -> bool:
        """Is there more than one way to write this phrase?"""
        return len(self.alternatives) > 1

    def name(self, alternative: Alternative) -> str:
        """What views and the ILP call one of its alternatives: "7a" is the first of CHOICE 7."""
        laps, letter = divmod(self.alternatives.index(alternative), 26)
        return f"{self.number}{'z' * laps}{ascii_lowercase[letter]}"

    def count(self) -> int:
        """The number of ways to write this phrase."""
        counts: dict[Node, int] = {}
        for node in bottom_up([self]):
            counts[node] = sum(prod(counts[n] for n in alt.nodes) for alt in node.alternatives)
        return counts[self]

    def derivations(self) -> Iterator[dict[Node, Alternative]]:
        """Every way to write this phrase, by brute force: an alternative for each node that is used."""
        for alternative in self.alternatives:
            for below in product(*(list(node.derivations()) for node in alternative.nodes)):
                yield {self: alternative} | {n: a for picks in below for n, a in picks.items()}

    def __repr__(self) -> str:
        if not self.is_choice:
            return f"{self.label}: {self.alternatives[0].text}"
        lines = [f"  g={alt.penalty:6.2f}  {alt.text or '(dropped)'}" for alt in self.alternatives]
        return "\n".join([f"CHOICE {self.label}", *lines])


@dataclass(frozen=True, eq=False)
class Clause:
    """A node that may stand alone in a title: a sentence, or an S lifted out of one."""

    node: Node
    penalty: float = 0.0
    rule: Edit | None = None
    breaks: tuple[str, ...] = ()
    head: int | None = None  # the index of its main verb, where an edit has promoted an inner one
    labelled: bool = False  # it opens with a topic label, and so must be the whole title

    @property
    def verb(self) -> tuple[int, int]:
        """The number of its sentence, and the index of its main verb there."""
        return self.node.sentence, self.node.source.head.index if self.head is None else self.head

    def overlaps(self, other: Clause) -> bool:
        """Is one of these two inside the other?"""
        a, b = self.node.source.span, other.node.source.span
        return self.node.sentence == other.node.sentence and a.start < b.stop and b.start < a.stop


@dataclass(frozen=True, eq=False)
class Need:
    """A guard that reaches across the tree: `node` may be used only with one of `one_of`."""

    guard: str
    node: Node
    one_of: tuple[Node, ...]


Picks = Mapping[Node, Alternative]


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Drawable):
    """A document's clauses, each the root of a CHOICE tree."""

    doc: Document
    clauses: tuple[Clause, ...]  # in source order
    spacings: tuple[Spacing, ...]  # one for each sentence
    needs: tuple[Need, ...] = ()
    guards: Mapping[str, str] = field(default_factory=dict)  # each guard's name, and what it protects
    full_stop: bool = False  # is the title a sentence, as a caption is?

    def __post_init__(self) -> None:
        """Number the CHOICEs from 1 in reading order, and then the other nodes.

        A node carries its number with it, so that it has the same one in any part of this forest.
        """
        freeze(self, "guards")
        if all(clause.node.number for clause in self.clauses):
            return
        new = [node for node in reversed(self.nodes) if not node.number]
        new.sort(key=lambda n: (not n.is_choice, n.sentence, n.source.span.start, len(n.path)))
        for number, node in enumerate(new, 1 + max(node.number for node in self.nodes)):
            object.__setattr__(node, "number", number)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every node once, children before parents."""
        return bottom_up(clause.node for clause in self.clauses)

    @property
    def choices(self) -> tuple[Node, ...]:
        """The CHOICE nodes."""
        return tuple(node for node in self.nodes if node.is_choice)

    def only(self, clauses: Iterable[Clause]) -> Forest:
        """The part of this forest under some of its clauses."""
        wanted = set(clauses)
        return replace(self, clauses=tuple(clause for clause in self.clauses if clause in wanted))

    def sentence(self, number: int) -> Forest:
        """The part of this forest that comes from one sentence, counted from zero."""
        if not 0 <= number < len(self.doc.sentences):
            raise QGError(f"There is no sentence {number}. Choose from 0 to {len(self.doc.sentences) - 1}.")
        return self.only(clause for clause in self.clauses if clause.node.sentence == number)

    def find(self, text: str) -> Node:
        """The node for the first phrase with exactly these words, to look at one part of a large forest."""
        wanted = text.strip().casefold()
        found = [n for n in self.nodes if not n.optional and n.source.text.casefold() == wanted]
        if not found:
            raise QGError(f"No phrase in this forest reads {text!r}. Draw a sentence to see its phrases.")
        found.sort(key=lambda n: n.label != n.source.label)  # under its own label, if it has several
        return min(found, key=lambda n: (n.sentence, n.source.span.start, len(n.path)))

    def __repr__(self) -> str:
        nodes = f"{len(self.nodes)} nodes, {len(self.choices)} of them CHOICEs"
        return f"Forest({len(self.clauses)} clauses, {nodes})"


def bottom_up(roots: Iterable[Node]) -> tuple[Node, ...]:
    """The nodes under `roots`, each once, children before parents."""
    seen: dict[Node, None] = {}

    def visit(node: Node) -> None:
        for alternative in node.alternatives:
            for child in alternative.nodes:
                if child not in seen:
                    visit(child)
        seen[node] = None

    for root in roots:
        visit(root)
    return tuple(seen)


def tokens_of(part: Node | Token, picks: Picks) -> Iterator[Token]:
    """The words that `part` writes. A node that is not in `picks` takes its first alternative."""
    if isinstance(part, Token):
        yield part
        return
    for below in picks.get(part, part.alternatives[0]).parts:
        yield from tokens_of(below, picks)


def plain_text(tokens: Iterable[Token]) -> str:
    """Tokens with spaces between them: a quick label, not a finished title."""
    text, last = "", None
    for token in agree_articles(list(tokens)):
        hyphen = token.attached and last is not None and token.index == last + 2
        moved = text and token.index == 0 and token.text != "I" and token.text.lower() in STOP_WORDS
        text += "-" if hyphen else "" if token.attached else " "
        text += token.text.lower() if moved else token.text  # "In Leeds, …" becomes "… in Leeds"
        last = token.index
    return text.strip()


def leaf(spacing: Spacing, path: Path, source: Tree) -> Node:
    """The node for a word that is copied as it stands."""
    return Node(spacing.sentence, path, source, source.label, (Alternative((spacing.token(source.head),)),))
