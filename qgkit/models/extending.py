"""A user's own scorer, edits and guards, fitted to a model of any kind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from qgkit.grammar import Alternative, Edit, Forest, Node
from qgkit.grammar.forest import leaf
from qgkit.grammar.rule import parts_of
from qgkit.plugins import Plugin, is_number
from qgkit.salience import Salience
from qgkit.salience.scores import Place
from qgkit.surface import Spacing, Token
from qgkit.surface.text import LABEL
from qgkit.syntax import HEAD, Document, Path, Tree
from qgkit.syntax.lexicon import is_content

TIE = 1e-4  # taken from the other alternatives of a CHOICE, so that a user's edit wins a tie

Alternatives = Sequence[Alternative]


@dataclass(frozen=True, repr=False)
class FunctionScorer:
    """A scorer made of a function from a Document to its Salience."""

    function: Plugin

    @property
    def plugins(self) -> tuple[Plugin, ...]:
        """The function."""
        return (self.function,)

    def score(self, doc: Document) -> Salience:
        """Call the function, and check what it gives."""
        salience = self.function(doc)
        if not isinstance(salience, Salience) or getattr(salience.doc, "sentences", ()) != doc.sentences:
            self.function.refuse(salience, "Salience(doc, scores), for the article that it was given")
        places = {(number, path) for number, tree in enumerate(doc.sentences) for path, _ in tree.walk()}
        if wrong := {at: f for at, f in salience.scores.items() if at not in places or not is_number(f)}:
            self.function.refuse(wrong, "a finite number for each (sentence, path) that it scores")
        return replace(salience, scores={place: float(score) for place, score in salience.scores.items()})

    def explain(self, doc: Document, place: Place) -> list[tuple[str, float]]:
        """The parts of one phrase's score, as far as the function's result tells them."""
        return self.score(doc).explain(place)

    def __repr__(self) -> str:
        return f"your {self.function}"


@dataclass(frozen=True, repr=False)
class OwnEdit(Edit):
    """An edit whose penalty is given, not counted."""

    given: float = 0.0

    @property
    def penalty(self) -> float:
        """g for making the change."""
        return self.given


def with_alternatives(
    forest: Forest, change: Callable[[Node, Alternatives], Iterable[Alternative]]
) -> Forest:
    """A copy of a forest, in which `change` has given each node its alternatives."""
    new: dict[Any, Any] = {}
    for node in forest.nodes:  # children before parents
        own = [replace(alt, parts=tuple(new.get(p, p) for p in alt.parts)) for alt in node.alternatives]
        new[node] = replace(node, alternatives=tuple(change(node, own)))
    needs = tuple(
        replace(need, node=new[need.node], one_of=tuple(new[node] for node in need.one_of if node in new))
        for need in forest.needs
        if need.node in new
    )
    return replace(forest, clauses=tuple(replace(c, node=new[c.node]) for c in forest.clauses), needs=needs)


def guarded(forest: Forest, keeps: Plugin) -> Forest:
    """Mark each alternative that loses a guarded phrase, unless it loses the phrase's parent too."""
    hosts = [dict(_guarded_words(tree, keeps)) for tree in forest.doc.sentences]

    def mark(node: Node, alternatives: Alternatives) -> Iterator[Alternative]:
        own = set(node.source.span).union(*(alt.reach for alt in alternatives))
        for alternative in alternatives:
            lost = own - alternative.reach
            broken = any(word in lost and host not in lost for word, host in hosts[node.sentence].items())
            yield replace(alternative, breaks=(*alternative.breaks, keeps.name)) if broken else alternative

    protects = "Your guard keeps a phrase for as long as its parent stays."
    return replace(with_alternatives(forest, mark), guards={**forest.guards, keeps.name: protects})


def _guarded_words(parent: Tree, keeps: Plugin, above: int | None = None) -> Iterator[tuple[int, int]]:
    """The head word of each guarded phrase, with the word that it hangs from."""
    for _, phrase in parts_of(parent):
        host = above if phrase.relation == HEAD else parent.head.index
        answer = keeps(phrase, parent)
        if not (is_number(answer) and answer in (0, 1)):
            keeps.refuse(answer, "True or False")
        if answer and host is not None:
            yield phrase.head.index, host
        yield from _guarded_words(phrase, keeps, host)


def edited(forest: Forest, rewrite: Plugin, penalty: float) -> Forest:
    """Give each phrase that `rewrite` has words for one more alternative."""
    built = {(node.sentence, node.path) for node in forest.nodes if not node.optional}

    @cache
    def offer(sentence: int, path: Path) -> Alternative | None:
        spacing = forest.spacings[sentence]
        phrase = spacing.tree[path]
        text = rewrite(phrase)
        if text is not None and not (isinstance(text, str) and text.strip()):
            rewrite.refuse(text, "one or more words, or None to leave the phrase alone")
        edges = spacing.edges(phrase)
        if text in (None, phrase.text) or not edges or not spacing.stands_free(*edges):
            return None
        edit = OwnEdit(rewrite.name, "style", phrase.text, text, given=penalty)
        return Alternative(_parts(spacing, path, text, rewrite.name), penalty, edit)

    def extend(node: Node, alternatives: Alternatives) -> Alternatives:
        ends_label = any(token.rule == LABEL for alt in alternatives for token in alt.tokens)
        if node.optional or ends_label:
            return alternatives
        added = [own] if (own := offer(node.sentence, node.path)) else []
        for path in _inner_heads(node, built):
            if inner := offer(node.sentence, path):
                span = forest.doc.sentences[node.sentence][path].span
                added += filter(None, (_spliced(alt, inner, span) for alt in alternatives))
        handicap = TIE if added else 0.0
        return [*(replace(alt, penalty=alt.penalty - handicap) for alt in alternatives), *added]

    return with_alternatives(forest, extend)


def _inner_heads(node: Node, built: set[Place]) -> Iterator[Path]:
    """The smaller phrases with this node's head that have no node of their own, such as a base NP."""
    phrase, path = node.source, node.path
    while phrase.children:
        step = next(i for i, child in enumerate(phrase.children) if child.relation == HEAD)
        phrase, path = phrase[step], (*path, step)
        if (node.sentence, path) in built:
            return
        if phrase.children:
            yield path


def _spliced(outer: Alternative, inner: Alternative, span: range) -> Alternative | None:
    """`outer` with `inner` in place of its parts within `span`, if they stand together."""
    at = [i for i, p in enumerate(outer.parts) if isinstance(p, Node) and p.source.head.index in span]
    if not at or len(at) != at[-1] - at[0] + 1:
        return None
    parts = (*outer.parts[: at[0]], *inner.parts, *outer.parts[at[-1] + 1 :])
    return Alternative(parts, outer.penalty + inner.penalty, inner.rule, outer.breaks)


def _parts(spacing: Spacing, path: Path, text: str, name: str) -> tuple[Node | Token, ...]:
    """The words of `text`. One that the phrase has keeps its source; new ones stand for those that went."""
    phrase = spacing.tree[path]
    unused = {at: tree for at, tree in phrase.walk(path) if tree.word and at != path}
    parts: list[Node | Token] = []
    for word in text.split():
        free = (at for at, tree in unused.items() if spacing.stands_free(tree.head.index, tree.head.index))
        at = next((at for at in free if unused[at].text == word), None)
        parts.append(leaf(spacing, at, unused.pop(at)) if at else Token(word, spacing.sentence, rule=name))
    if any(isinstance(part, Token) for part in parts):  # a node that writes nothing still earns its salience
        gone = {at: tree for at, tree in unused.items() if is_content(tree.head)}
        parts += [Node(spacing.sentence, at, t, t.label, (Alternative(()),)) for at, t in gone.items()]
    return tuple(parts)
