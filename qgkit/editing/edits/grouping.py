"""Which dependents stay or go together, and the style edits that depend on where they stand."""

from collections.abc import Sequence

from qgkit.editing import word_classes as words
from qgkit.editing.edits.names import second_role
from qgkit.editing.guards.skeleton import is_part_of_name
from qgkit.editing.phrases import Phrase
from qgkit.surface import Spacing


def groups(head: Phrase, deps: Sequence[Phrase], spacing: Spacing, full_sentence: bool) -> list[list[Phrase]]:
    """Neighbouring dependents that cannot be parted."""
    found: list[list[Phrase]] = []
    for dep in deps:
        last = found[-1][-1] if found and spacing.following.get(found[-1][-1].last) == dep.first else None
        if last and (dep.first in spacing.joints or _inseparable(last, dep, head, full_sentence)):
            found[-1].append(dep)
        else:
            found.append([dep])
    return found


def _inseparable(a: Phrase, b: Phrase, head: Phrase, full_sentence: bool) -> bool:
    if "(" in (a.token_before, b.token_before):
        return False
    if b in head.right:  # a conjunct and its "and"; in a full sentence, the whole rest of a list
        rest_of_list = full_sentence and a.relation == "conj" and b.relation in ("cc", "conj")
        return rest_of_list or (a.relation == "cc" and b.relation == "conj")
    if head.tag in ("CD", "$"):  # "at least"
        return {a.tag, b.tag}.isdisjoint(("CD", "$", "DT"))
    if b.word == "old" and a.lemma in words.PERIODS:  # "an 80-year old woman"
        return True
    modifiers = {a.relation, b.relation} <= {"nn", "amod", "num"}  # "West Midlands police", "Falcon 9 rocket"
    return modifiers and a.is_name and not a.is_time and (b.is_name or b.tag == "CD" and a.relation == "nn")


def takes_comma(group: Sequence[Phrase], head: Phrase) -> bool:
    """Can this "and" become a comma without the second conjunct reading as an appositive or a new clause?"""
    if [d.relation for d in group] != ["cc", "conj"] or group[0].word != "and":
        return False
    second = group[1]
    if head.dep("preconj") or (head.parent and head.parent.word == "between") or group[0].deps:
        return False
    if head.is_verb:
        spliced = head.dep("ccomp") or second.subject
        return head.relation == "root" and not head.ends_in_list and bool(second.right) and not spliced
    alike = head.is_name == second.is_name and not second.dep(("appos", "poss"))
    plain = head.is_noun and head.relation not in ("nn", "num") and head.ends_in_list
    return alike and plain and not second_role(head) and not is_part_of_name(second, head)


def reads_better_last(group: Sequence[Phrase], verb: Phrase, spacing: Spacing) -> bool:
    """Is this an opening phrase, like "In Leeds,", that can follow the verb with no change of sense?"""
    dep = group[0]
    fronted = verb.subject is not None and dep.last < verb.subject.first
    # After "urges rebels to talk", "in Leeds" would say where to talk.
    infinitive = any(part.tag == "TO" and part.relation == "aux" for d in verb.right for part in d.walk())
    simple = not (infinitive or verb.dep(("ccomp", "conj")) or verb.is_negated)
    simple &= not spacing.joined_to_next(verb.last)
    movable = dep.deps and (dep.is_pp or dep.dep("mark")) and dep.word != "with"  # it would cling to a noun
    return len(group) == 1 and fronted and simple and bool(movable)


def is_past_date(dep: Phrase, verb: Phrase) -> bool:
    """Does this say when a finished event took place?"""
    when = dep.relation in ("npadvmod", "advmod", "prep_on", "prep_at", "prep_in") and dep.is_time
    first = verb.first_verb
    return when and not (first.lemma == "be" and first.tag in ("VBZ", "VBP"))
