"""The ways to write a verb with its dependents: as it stands, in headline style, or as a shorter verb."""

from collections.abc import Callable, Iterator

from qgkit.editing.edits import grouping
from qgkit.editing.edits.catalogue import SUBSTITUTE
from qgkit.editing.edits.shortening import Draft
from qgkit.editing.edits.substitution import shorter_verb
from qgkit.editing.edits.tense import FUTURE, NO_BE, PARTICIPLE, UNSHIFT, Role, is_plural, present, styles_for
from qgkit.editing.phrases import Phrase
from qgkit.editing.prices import Prices
from qgkit.surface import Spacing

RARELY = 0.08  # a verb that has an object in all but this share of its uses needs one


def verb_drafts(
    verb: Phrase,
    role: Role,
    spacing: Spacing,
    full_sentence: bool,
    prices: Prices | None,
    in_force: Callable[[str], object],
) -> Iterator[Draft]:
    """Each way to write a verb in its role."""

    def is_free(dep: Phrase) -> bool:
        return spacing.stands_free(dep.first, dep.last)

    deps = [d for d in verb.deps if not (role.alone and d.relation == "mark" and is_free(d))]
    deps = [d for d in deps if not (role.without_subject and d is verb.subject)]
    plural = is_plural(verb.subject, verb) if role.plural is None and verb.subject else bool(role.plural)
    styles = [
        style for style in styles_for(verb, role, plural, spacing, full_sentence) if in_force(style.edit)
    ]
    styles = [] if prices and _is_bare_passive(verb, prices) else styles
    if not any(role.follows_headline_verb or style.edit in (UNSHIFT, PARTICIPLE) for style in styles):
        in_present = role.follows_headline_verb or (role.alone and verb.tag in ("VBZ", "VBP"))
        tenseless = role.alone and role.without_subject and not verb.is_finite
        yield Draft(
            deps,
            plural=plural if in_present and not full_sentence else None,
            breaks=("clause",) if tenseless else (),
        )
    for style in styles:
        # "Council closes bridge on Monday" would read as the future, so the day is left out.
        is_present = style.edit not in (FUTURE, UNSHIFT)
        dated = [d for d in deps if is_present and grouping.is_past_date(d, verb) and is_free(d)]
        follow = None if style.edit == UNSHIFT else plural
        yield Draft(
            [d for d in deps if d not in dated], style.edit, style.changes, plural=follow, breaks=style.breaks
        )
        shorter = not full_sentence and style.edit not in (NO_BE, UNSHIFT) and shorter_verb(verb)
        if shorter and all(
            spacing.stands_free(word.head.index, word.head.index) for word in shorter.absorbed
        ):
            inflects = verb.head.index in style.changes
            changes = style.changes | {verb.head.index: present(shorter.verb, plural or not inflects)}
            objects = [dep for dep in shorter.deps if dep.parent is not verb]
            kept = [dep for dep in shorter.deps if dep in deps + objects and dep not in dated]
            yield Draft(kept, SUBSTITUTE, changes, fixed=objects, absorbed=shorter.absorbed, plural=follow)


def _is_bare_passive(verb: Phrase, prices: Prices) -> bool:
    """Is this the "jailed" of "Man jailed for theft"? It looks like a past tense, but lacks its object."""
    completed = verb.dep(("dobj", "ccomp", "xcomp", "attr", "acomp"))
    if verb.tag not in ("VBD", "VBN") or verb.auxiliaries or completed:
        return False
    active, passive = (f"{voice} {verb.lemma}: " for voice in "VP")
    if active + "used" not in prices.habits:
        return passive + "used" in prices.habits
    return prices.habits.get(active + "dobj", 0) > 1 - RARELY
