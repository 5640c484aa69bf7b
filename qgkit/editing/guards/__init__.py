"""Guards: named reasons why a phrase must stay, must go, or may not stand alone.

Each becomes rows of the ILP, and `generate(..., guards_off=[name])` switches it off. They protect the truth,
and the skeleton of a clause. Every other cut has a price instead (`prices.py`).
"""

from collections.abc import Callable
from typing import NamedTuple

from qgkit.editing.guards import claims, meaning, referents, scope, skeleton
from qgkit.editing.phrases import Phrase


class Guard(NamedTuple):
    """What a guard protects. As in `Model.with_guard`, a phrase that it `keeps` stays with its parent."""

    protects: str
    keeps: Callable[[Phrase, Phrase], object] | None = None
    of_meaning: bool = True  # the others let an aside go

    def __str__(self) -> str:
        return self.protects


GUARDS = {
    "clause": Guard("A title is a clause with a subject and a tense, and has no asides."),
    "arguments": Guard("A word keeps what it needs.", skeleton.is_argument, False),
    "names": Guard("Names stay whole.", skeleton.is_part_of_name, False),
    "numbers": Guard(
        "A number keeps its unit and its bound, and a unit its number.", skeleton.is_part_of_number, False
    ),
    "dangling": Guard(
        "Words like 'those' and 'more' keep what completes them.", skeleton.completes_empty_head, False
    ),
    "referents": Guard("No pronoun or 'however' without what it points to."),
    "voice": Guard("A passive never comes to read as an active."),
    "negation": Guard("'Not', 'no' and their kind stay.", meaning.negates),
    "modality": Guard("'Could', 'allegedly' and their kind stay.", meaning.hedges),
    "conditions": Guard("'If' and 'unless' clauses stay.", meaning.is_condition),
    "qualifiers": Guard("'Former', 'alleged' and their kind stay with their noun.", meaning.qualifies),
    "scope": Guard(
        "'Largest', 'all', 'no' and 'ban' keep their limits.",
        scope.limits_scope,
    ),
    "claims": Guard("No clause is lifted from under a denial, a doubt, a question or one party's claim."),
}


def against_dropping(dep: Phrase, head: Phrase, bracketed: bool = False) -> tuple[str, ...]:
    """The guards that need `dep` to stay as long as `head` does. Grammar never needs an aside."""
    aside = bracketed or skeleton.is_aside(dep, head) or referents.points_back(dep, head)
    return tuple(
        name
        for name, guard in GUARDS.items()
        if guard.keeps and (guard.of_meaning or not aside) and guard.keeps(dep, head)
    )


def against_keeping(dep: Phrase, head: Phrase, bracketed: bool) -> tuple[str, ...]:
    """The guards that need `dep` to go."""
    if skeleton.is_aside(dep, head) or (bracketed and not against_dropping(dep, head, True)):
        return ("clause",)
    return ("referents",) if referents.points_back(dep, head) else ()


def against_standing_alone(clause: Phrase) -> tuple[str, ...]:
    """The guards that forbid this clause as a title."""
    holds = {"clause": skeleton.is_whole(clause), "claims": claims.is_asserted(clause)}
    holds["referents"] = not claims.ends_quotation(clause.sentence)
    return tuple(name for name, held in holds.items() if not held)
