"""A grammar of edits, with counts learned from the best title that it can reach for each example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qgkit.display import Displayable
from qgkit.editing.builder import Builder, Context
from qgkit.editing.edits import catalogue
from qgkit.editing.edits.names import Usage
from qgkit.editing.edits.topics import labelled
from qgkit.editing.guards import GUARDS
from qgkit.editing.oracle import decisions, source_of
from qgkit.editing.phrases import phrases_of
from qgkit.editing.prices import shipped_prices
from qgkit.editing.scorer.reader import read
from qgkit.errors import QGError
from qgkit.grammar.edit import Edit
from qgkit.grammar.forest import Clause, Forest, Need
from qgkit.grammar.grammar import Example
from qgkit.surface import Spacing
from qgkit.syntax import Document
from qgkit.syntax.labels import is_punctuation

if TYPE_CHECKING:
    import pandas as pd

MIN_CHANCES = 10  # a deletion seen less often than this backs off to a more general one


@dataclass(frozen=True, eq=False, repr=False)
class EditGrammar(Displayable):
    """Edits, commonest first.

    A rule of the 2010 grammar needs its exact shape; an edit needs only one child.
    """

    edits: tuple[Edit, ...]
    full_sentence: bool = False  # write a caption's sentence, not a headline
    removed: frozenset[str] = frozenset()
    valency: frozenset[str] = frozenset()  # in format 1, prepositions that must stay: "V accuse of"

    @staticmethod
    def learn(examples: Sequence[Example], *, full_sentence: bool = False) -> EditGrammar:
        """Count how often each edit is on the path that comes closest to the real title."""
        backoffs: dict[Edit, Sequence[Edit]] = {}

        def most_specific(candidates: Sequence[Edit]) -> Edit:
            backoffs[candidates[0]] = candidates
            return candidates[0]

        used: Counter[Edit] = Counter()
        chances = Counter(dict.fromkeys(catalogue.STYLE, 0))
        for doc, titles in examples:
            context, sentences = Context(most_specific, Usage(doc), full_sentence), phrases_of(doc)
            for title in titles:
                number = source_of(doc, title).sentence
                builder = Builder(Spacing(doc.sentences[number], number), sentences, context)
                for edit, taken in decisions(list(builder.clauses()), title):
                    chances.update(backoffs[edit])
                    used.update(backoffs[edit] if taken else ())
        kept = [e for e, n in chances.items() if n >= MIN_CHANCES or e in catalogue.STYLE]
        counted = [replace(edit, count=used[edit], chances=chances[edit]) for edit in kept]
        return EditGrammar(tuple(sorted(counted, key=lambda edit: -edit.count)), full_sentence)

    @property
    def guards(self) -> tuple[str, ...]:
        """The names of the guards that it marks in a forest."""
        return tuple(GUARDS)

    @cached_property
    def rules(self) -> tuple[Edit, ...]:
        """The edits in force."""
        return tuple(edit for edit in self.edits if edit.name not in self.removed)

    def penalty(self, rule: Edit) -> float:
        """g = log(n / N) for making this edit."""
        return rule.penalty

    def without(self, *rules: Edit | str) -> EditGrammar:
        """This grammar less some edits, given as themselves or by name."""
        names = {rule if isinstance(rule, str) else rule.name for rule in rules}
        for name in names - self._by_name.keys():
            raise QGError(
                f"There is no edit called {name!r}. The names are in [r.name for r in grammar.rules]."
            )
        return replace(self, removed=self.removed | names)

    def forest(self, doc: Document, *, ablation: str | None = None) -> Forest:
        """Every way that these edits can rewrite a document's sentences, with the guards marked."""
        if ablation is not None:
            raise QGError(
                "The paper's ablations apply to the 2010 models. Here, use guards_off or grammar.without."
            )
        context = Context(
            self.find, Usage(doc), self.full_sentence, shipped_prices(), self.valency, read(doc)
        )
        spacings = tuple(Spacing(tree, n, doc.start(n)) for n, tree in enumerate(doc.sentences))
        sentences = phrases_of(doc)
        clauses: list[Clause] = []
        needs: list[Need] = []
        for spacing in spacings:
            if not is_punctuation(spacing.tree.head):
                builder = Builder(spacing, sentences, context)
                clauses += builder.clauses()
                needs += builder.needs()
        if not self.full_sentence and (label := self.find([catalogue.BY_NAME[catalogue.TOPIC]])):
            clauses += labelled(doc, clauses, spacings, label)
            clauses.sort(key=lambda clause: (clause.node.sentence, clause.node.source.span.start))
        guards = {name: guard.protects for name, guard in GUARDS.items()}
        return Forest(doc, tuple(clauses), spacings, tuple(needs), guards, self.full_sentence)

    def table(self) -> pd.DataFrame:
        """Each edit's kind, how often training titles made it and could have, and its penalty."""
        import pandas as pd

        rows = {edit.name: (edit.kind, edit.count, edit.chances, edit.penalty) for edit in self.rules}
        return pd.DataFrame.from_dict(
            rows, orient="index", columns=["kind", "count", "chances", "penalty"]
        ).rename_axis("edit")

    @cached_property
    def _by_name(self) -> dict[str, Edit]:
        return {edit.name: edit for edit in self.edits}

    def find(self, candidates: Sequence[Edit]) -> Edit | None:
        """The first of these edits that has been counted, unless it was removed."""
        edit = next((self._by_name[c.name] for c in candidates if c.name in self._by_name), None)
        return edit if edit and edit.name not in self.removed else None

    def to_json(self) -> dict[str, Any]:
        """The grammar as plain data."""
        rows = [[e.name, e.kind, e.before, e.after, e.count, e.chances] for e in self.edits]
        sets = {"removed": sorted(self.removed), "valency": sorted(self.valency)}
        return {"kind": "edits", "edits": rows, "full_sentence": self.full_sentence, **sets}

    @staticmethod
    def from_json(data: dict[str, Any]) -> EditGrammar:
        """The inverse of `to_json`."""
        found = tuple(
            Edit(str(a), str(b), str(c), str(d), int(n), int(m)) for a, b, c, d, n, m in data["edits"]
        )
        if not all(0 <= edit.count <= edit.chances for edit in found):
            raise ValueError("an edit is made at most as often as it could be")
        removed, valency = (frozenset(map(str, data[name])) for name in ("removed", "valency"))
        return EditGrammar(found, bool(data["full_sentence"]), removed, valency)

    def __len__(self) -> int:
        return len(self.rules)

    def __iter__(self) -> Iterator[Edit]:
        return iter(self.rules)

    def __repr__(self) -> str:
        return "\n".join([f"Grammar of {len(self)} edits", *(f"{e.count:5}  {e}" for e in self.rules[:10])])
