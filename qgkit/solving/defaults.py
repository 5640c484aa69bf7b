"""A model's defaults and a user's options make one program. Only the defaults ever give way."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qgkit.errors import Infeasible
from qgkit.ilp import Program, Settings, Title
from qgkit.ilp.settings import LARGEST
from qgkit.solving.search import best

CAN_GIVE_WAY = frozenset({"min_length", "max_length", "min_keywords", "max_sentences"})


def with_options(program: Program, options: Mapping[str, Any]) -> Program:
    """The program with a user's options in place of its settings. Those left out may give way."""
    settings = program.settings.overridden(options)
    free = frozenset(name for name in CAN_GIVE_WAY if options.get(name) is None)
    if "min_keywords" in free:
        settings = replace(settings, min_keywords=max(settings.min_keywords, 1) if settings.keywords else 0)
    settings, notes = make_room(settings, program.settings, free)
    program = replace(program, settings=settings, search=solve, defaults=free)
    return replace(program, notes=(*program.notes, *notes, *absent(program)))


def solve(program: Program, solver: str) -> Title:
    """The best title. Raises `Infeasible`, with the nearest settings that work, if there is none."""
    if (solution := best(program, solver)) is None:
        from qgkit.solving.conflicts import give_way

        solution = best(give_way(program), solver)
    if solution is None:
        raise Infeasible("No title meets these settings. Loosen one of them.")
    title = Title.of(solution)
    if program.salience.news:
        from qgkit.solving.news import why_elsewhere

        title = replace(title, notes=(*title.notes, *why_elsewhere(solution)))
    return title


def make_room(settings: Settings, defaults: Settings, free: frozenset[str]) -> tuple[Settings, list[str]]:
    """Where the user's bound crosses the other, default bound, move that one far enough to leave a range."""
    if settings.min_length <= settings.max_length or not free & {"min_length", "max_length"}:
        return settings, []
    if "min_length" in free:
        name, other, value = "min_length", "max_length", (settings.max_length + 1) // 2
    else:
        room = defaults.max_length - defaults.min_length
        name, other, value = "max_length", "min_length", min(settings.min_length + room, LARGEST)
    note = gave_way(name, settings[name], value, f"you set {other}={settings[other]}")
    return settings.overridden({name: value}), [note]


def gave_way(name: str, old: object, new: object, why: str) -> str:
    """The note for a default that had to move."""
    what = {"min_length": "minimum length", "max_length": "maximum length", "min_keywords": "T_min"}.get(name)
    return f"The default {f'{what} ({name})' if what else name} of {old} gave way to {new}: {why}."


def absent(program: Program) -> list[str]:
    """A note for each keyword or pin that the article does not have."""
    terms = {"keyword": program.keywords, "pinned phrase": program.pins}
    lacking = [f"{kind} {text!r}" for kind, found in terms.items() for text in found if not found[text]]
    return [f"The {term} is not in the article." for term in lacking]
