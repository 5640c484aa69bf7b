"""For each clause, an upper bound on any title that uses it. Clauses that cannot win are never sent to SCIP.

The bound is the exact optimum of an easier problem that keeps only lengths, guards and bans. It is the
chart solver's recurrence (see `chart.py`, which is the one to read first), run with NumPy a level at a time.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress

import numpy as np

from qgkit.grammar import Clause, Forest, Node
from qgkit.ilp import Program, Settings
from qgkit.salience import Salience
from qgkit.surface import Token

NEVER = -np.inf
WIDEST = 128  # tables grow as the square of the length, so longer titles go to SCIP unpruned
EMPTY = 0  # the cell that writes nothing and scores 0

# What a phrase is worth: a cell for the part that varies, plus a fixed length, salience and penalty.
Term = tuple[int, int, float, float]


class Circuit:
    """A forest compiled to cells. A cell's row holds its best score at each length."""

    def __init__(self, program: Program) -> None:
        self._depths = [0]
        self._joins: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._choices: dict[int, list[tuple[int, int, int, float, float]]] = defaultdict(list)
        terms: dict[Node, Term | None] = {}
        for node in program.forest.nodes:
            f, allowed = program.f(node), filter(program.allows, node.alternatives)
            options = [self._sequence([terms[n] for n in a.nodes], a.tokens, f, a.penalty) for a in allowed]
            live = [term for term in options if term]
            terms[node] = self._choice(live) if len(live) > 1 else live[0] if live else None
        clauses = (clause for clause in program.forest.clauses if not program.guards_broken(clause))
        roots = {c: self._sequence([terms[c.node]], (), program.f(c), c.penalty) for c in clauses}
        self.clauses = {clause: self._choice([term])[0] for clause, term in roots.items() if term}
        depths = range(1, max(self._depths) + 1)
        self._levels = [(np.array(self._joins[d]).T, np.array(self._choices[d]).T) for d in depths]

    def _cell(self, *inputs: int) -> int:
        self._depths.append(1 + max(self._depths[cell] for cell in inputs))
        return len(self._depths) - 1

    def _sequence(self, parts: list[Term | None], words: Sequence[Token], f: float, g: float) -> Term | None:
        cells, length = [], sum(word.length for word in words)
        for part in parts:
            if part is None:
                return None
            length, f, g = length + part[1], f + part[2], g + part[3]
            if part[0] != EMPTY:
                cells.append(part[0])
        while len(cells) > 1:  # the shallowest two first, which keeps the circuit shallow
            cells.sort(key=self._depths.__getitem__)
            cell = self._cell(*cells[:2])
            self._joins[self._depths[cell]].append((cell, cells[0], cells[1]))
            cells[:2] = [cell]
        return cells[0] if cells else EMPTY, length, f, g

    def _choice(self, options: list[Term]) -> Term:
        cell = self._cell(*(option[0] for option in options))
        self._choices[self._depths[cell]] += [(cell, *option) for option in options]
        return cell, 0, 0.0, 0.0

    def run(self, lam: float, longest: int) -> np.ndarray:
        """One row for each of `self.clauses`: its best score at each length from 0 to `longest`."""
        width = longest + 1
        table = np.full((width + 1, len(self._depths)), NEVER)  # the extra row stands for "too short"
        table[0, EMPTY] = 0.0
        for joins, choices in self._levels:
            if joins.size:
                left, right = table[:width, joins[1]], table[:width, joins[2]]
                best = left + right[0]
                for n in range(1, width):
                    np.maximum(best[n:], left[:-n] + right[n], out=best[n:])
                table[:width, joins[0]] = best
            if choices.size:
                cells, parts, lengths = choices[:3].astype(int)
                rows = np.maximum(np.arange(width)[:, None] - lengths, -1)
                shifted = table[rows, parts] + (choices[3] + lam * choices[4])
                starts = np.flatnonzero(np.diff(cells, prepend=-1))
                table[:width, cells[starts]] = np.maximum.reduceat(shifted, starts, axis=1)
        return table[:width, list(self.clauses.values())].T


@lru_cache(maxsize=4)
def _circuit(
    forest: Forest, salience: Salience, guards_off: tuple[str, ...], ban: tuple[str, ...]
) -> Circuit:
    """The compiled forest. It depends on no other setting, so sliders share it."""
    return Circuit(Program(forest, salience, Settings(max_sentences=1, guards_off=guards_off, ban=ban)))


def clause_bounds(program: Program) -> dict[Clause, float]:
    """An upper bound for each clause that can be in some title."""
    clauses, rows = _by_length(program)
    bounds = rows.max(axis=1, initial=NEVER).tolist()
    return {clause: bound for clause, bound in zip(clauses, bounds, strict=True) if bound > NEVER}


def best_at_some_length(program: Program) -> list[Clause]:
    """Clauses among which the best title of every length can be found, whatever that length is."""
    clauses, rows = _by_length(program)
    needs_terms = program.settings.min_keywords or program.pins  # then a bound may be out of reach
    tops = NEVER if needs_terms else rows.max(axis=0, initial=NEVER) - 1e-9
    return list(compress(clauses, ((rows > NEVER) & (rows >= tops)).any(axis=1)))


def _by_length(program: Program) -> tuple[list[Clause], np.ndarray]:
    """Some clauses, and for each a row with its bound at every allowed length. No title has any other."""
    settings = program.settings
    circuit = _circuit(program.forest, program.salience, settings.guards_off, settings.ban)
    if settings.max_length > WIDEST:
        return list(circuit.clauses), np.full((len(circuit.clauses), 1), np.inf)
    rows = circuit.run(settings.lam, settings.max_length)
    alive = rows.max(axis=1) > NEVER
    if settings.max_sentences == 1 and (settings.min_keywords or settings.pin):
        alive &= np.array([c.labelled or _has_terms(program, c) for c in circuit.clauses], dtype=bool)
    clauses, rows = list(compress(circuit.clauses, alive)), rows[alive]
    if settings.max_sentences > 1 and clauses:
        rows = _totals_with_other_clauses(clauses, rows, settings.max_sentences)
    return clauses, rows[:, settings.min_length :]


def _has_terms(program: Program, clause: Clause) -> bool:
    """Does the clause's sentence have every pin, and enough keywords?"""
    pins, keywords = (
        [any(run[0][0] == clause.node.sentence for run in runs) for runs in terms.values()]
        for terms in (program.pins, program.keywords)
    )
    return all(pins) and sum(keywords) >= program.settings.min_keywords


def _totals_with_other_clauses(clauses: list[Clause], rows: np.ndarray, most: int) -> np.ndarray:
    """For each clause and length, the best title that has it and others that do not overlap it."""
    most = min(most, len(clauses), rows.shape[1])
    starts = [(c.node.sentence, c.node.source.span.start) for c in clauses]
    resume = [bisect_left(starts, (c.node.sentence, c.node.source.span.stop)) for c in clauses]
    # after[i][k, n]: the best score of at most k clauses from i on, in n words; before[i] likewise, up to i
    after = np.full((len(clauses) + 1, most, rows.shape[1]), NEVER)
    after[:, :, 0] = 0.0
    before = after.copy()
    for i in reversed(range(len(clauses))):
        after[i] = after[i + 1]
        np.maximum(after[i, 1:], _join(after[resume[i], :-1], rows[i]), out=after[i, 1:])
    totals = np.empty_like(rows)
    for i in range(len(clauses)):
        np.maximum(before[i + 1], before[i], out=before[i + 1])
        ending_here = _join(before[i], rows[i])
        np.maximum(before[resume[i], 1:], ending_here[:-1], out=before[resume[i], 1:])
        totals[i] = _join(after[resume[i], ::-1], ending_here).max(axis=0)
    return totals


def _join(tables: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each table and each n, the best of table[i] + row[n - i], with one row for all or one each."""
    index, too_short = _differences(rows.shape[-1])
    return (tables[:, None, :] + (rows[..., index] + too_short)).max(axis=2)


@cache
def _differences(width: int) -> tuple[np.ndarray, np.ndarray]:
    differences = np.arange(width)[:, None] - np.arange(width)
    return np.maximum(differences, 0), np.where(differences < 0, NEVER, 0.0)
