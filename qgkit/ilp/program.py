"""The integer linear program for one article: a forest, its salience and the settings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qgkit import storage
from qgkit.display import Displayable
from qgkit.errors import Infeasible, QGError
from qgkit.grammar import Alternative, Clause, Forest, Node
from qgkit.ilp import extras
from qgkit.ilp.equations import Equations, Row
from qgkit.ilp.open import OpenProgram
from qgkit.ilp.settings import Settings
from qgkit.ilp.terms import Concordance, Occurrence, Position, concordance_of
from qgkit.ilp.title import Title
from qgkit.plugins import Plugin
from qgkit.salience import Salience
from qgkit.surface import Token
from qgkit.syntax.lexicon import stems

if TYPE_CHECKING:
    from qgkit.ilp.relaxation import Relaxation


def solve_directly(program: Program, solver: str) -> Title:
    """The paper's way: hand the whole program to SCIP."""
    return OpenProgram(program).solve(solver=solver)


@dataclass(frozen=True, eq=False, repr=False)
class Program(Displayable):
    """Equations (1a)–(1j) for one document and one set of settings.

    >>> import qgkit
    >>> model, doc = qgkit.load_model("headline-2010"), qgkit.sample()
    >>> Program(model.forest(doc), model.salience(doc), Settings()).solve().optimal
    True
    """

    forest: Forest
    salience: Salience
    settings: Settings
    constraints: tuple[Plugin, ...] = ()  # each adds rows of the user's own to the open program
    search: Callable[[Program, str], Title] = solve_directly  # a Model passes in a faster one
    defaults: frozenset[str] = frozenset()  # the settings that the user left to the model; these may give way
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if unknown := [name for name in self.settings.guards_off if name not in self.forest.guards]:
            known = ", ".join(self.forest.guards) or "none"
            raise QGError(f"There is no guard called {unknown[0]!r}. This model has: {known}.")
        plain = [clause for clause in self.forest.clauses if not clause.labelled]
        if self.settings.max_sentences > 1 and len(plain) < len(self.forest.clauses):
            object.__setattr__(self, "forest", self.forest.only(plain))

    @property
    def task(self) -> Program:
        """The program itself, under the name by which `Solution` takes it."""
        return self

    def changing(self, **settings: Any) -> Program:
        """The same program under other settings."""
        return replace(self, settings=replace(self.settings, **settings))

    def f(self, part: Node | Clause) -> float:
        """Salience. A node's counts once, on the CHOICE, whichever alternative is taken."""
        if isinstance(part, Clause):
            return self.salience.news.get(part.verb, 0.0)
        return 0.0 if part.optional else self.salience.scores.get((part.sentence, part.path), 0.0)

    @cached_property
    def equations(self) -> Equations:
        """The objective and the rows, over the whole forest."""
        return self.equations_over(self.forest)

    def equations_over(self, forest: Forest) -> Equations:
        """The objective and the rows, over a part of the forest."""
        return Equations(self, forest, extras.EXTRA_ROWS)

    def rows(self, equation: str | None = None) -> list[Row]:
        """The constraints, or those of one equation, such as "1f"."""
        return [row for row in self.equations.rows if equation in (None, row.equation)]

    def solve(self, *, solver: str = "scip") -> Title:
        """The best title. Raises `Infeasible` if there is none."""
        return self.search(self, solver)

    def open(self) -> OpenProgram:
        """The whole program as a PySCIPOpt model, to read, add constraints to and solve."""
        with suppress(Infeasible):  # solving shows whether a default has to give way
            if self.defaults and (solution := self.solve().solution):
                return OpenProgram(solution.task)
        return OpenProgram(self)

    def relaxation(self) -> Relaxation:
        """The LP relaxation: its bound, its gap and the nodes that it leaves fractional."""
        from qgkit.ilp.relaxation import relax

        return relax(self.solve())

    def save(self, path: storage.PathLike) -> None:
        """Write the whole program as an .lp file."""
        self.open().save(path)

    @property
    def concordance(self) -> Concordance:
        """Where each stem occurs in the article."""
        return concordance_of(self.salience)

    @cached_property
    def keywords(self) -> dict[str, list[Occurrence]]:
        """Where each keyword occurs."""
        return {text: self.concordance.occurrences(text) for text in self.settings.keywords}

    @cached_property
    def pins(self) -> dict[str, list[Occurrence]]:
        """Where each pinned word or phrase occurs."""
        return {text: self.concordance.occurrences(text) for text in self.settings.pin}

    @cached_property
    def _banned(self) -> tuple[set[Position], set[tuple[str, ...]]]:
        runs = [run for text in self.settings.ban for run in self.concordance.occurrences(text)]
        return {position for run in runs for position in run}, {stems(text) for text in self.settings.ban}

    def is_banned(self, token: Token) -> bool:
        """Is this word part of a banned word or phrase, or written by a rule and itself banned?"""
        positions, words = self._banned
        written = set(stems(token.text)) if token.rule else set()
        return (token.sentence, token.index) in positions or any(w and written.issuperset(w) for w in words)

    def guards_broken(self, choice: Alternative | Clause) -> list[str]:
        """The guards that forbid this choice and are switched on."""
        return [guard for guard in choice.breaks if guard not in self.settings.guards_off]

    def allows(self, alternative: Alternative) -> bool:
        """Is this alternative free of guards and bans?"""
        if alternative.breaks and self.guards_broken(alternative):
            return False
        return not self.settings.ban or not any(map(self.is_banned, alternative.tokens))

    def __repr__(self) -> str:
        counts = Counter(row.equation for row in self.rows())
        rows = ", ".join(f"({equation}) {count}" for equation, count in sorted(counts.items()))
        return f"Program with {len(self.equations.names)} binary variables. Rows: {rows}"
