"""Word substitution, which the paper leaves to future work.

`python -m tools.substitutions` finds what editors write in place of an article's words. These are the pairs
from its list that mean the same wherever they stand, and other wordings of them.
"""

from typing import NamedTuple

from qgkit.editing.guards.referents import THIRD_PERSON
from qgkit.editing.phrases import Phrase

WORDS = {
    "investigation": "probe",
    "investigations": "probes",
    "earthquake": "quake",
    "earthquakes": "quakes",
    "coronavirus": "virus",
    "technology": "tech",
    "employee": "worker",
    "employees": "workers",
    "adviser": "aide",
    "advisers": "aides",
}
VERBS = {
    "file lawsuit against": "sue",
    "file lawsuit": "sue",
    "file suit against": "sue",
    "take legal action against": "sue",
    "take legal action": "sue",
    "announce resignation": "resign",
    "announce retirement": "retire",
    "investigate": "probe",
    "purchase": "buy",
    "acknowledge": "admit",
}
PATTERNS = sorted(map(str.split, VERBS), key=len, reverse=True)


class Shorter(NamedTuple):
    """One verb for several words."""

    verb: str
    absorbed: list[Phrase]  # the words after the old verb that it stands for
    deps: list[Phrase]  # the dependents that it has


def shorter_verb(verb: Phrase) -> Shorter | None:
    """A verb for this one and the words after it, such as "sue" for "take legal action against"."""
    said, hearer = verb.dep("ccomp"), verb.dep(("dobj", "iobj"))
    if verb.lemma in ("tell", "add") and said and said.subject and not verb.is_passive:
        # In "told Acme it must pay", the hearer is needed.
        same = said.subject.word in ("he", "she") and not (hearer and hearer.head.entity == "PERSON")
        free = not hearer or same or not said.mentions(THIRD_PERSON)
        return Shorter("say", [], [dep for dep in verb.deps if dep is not hearer]) if free else None
    patterns = [pattern[1:] for pattern in PATTERNS if pattern[0] == verb.lemma]
    if not patterns or verb.is_passive:
        return None
    after = sorted((p for dep in verb.right for p in dep.walk()), key=lambda p: p.head.index)
    after = [p for p in after if p.word not in ("a", "an") and p.tag != "PRP$"]
    for pattern in patterns:
        absorbed = after[: len(pattern)]
        loose = [dep for word in absorbed for dep in word.right if dep not in absorbed]
        # What hangs from a preposition is the new verb's object. Anything else would lose its host.
        if [word.word for word in absorbed] == pattern and all(dep.relation == "pobj" for dep in loose):
            deps = [dep for dep in verb.deps if dep not in absorbed] + loose
            new = VERBS[" ".join([verb.lemma, *pattern])]
            return Shorter(new, absorbed, sorted(deps, key=lambda dep: dep.head.index))
    return None
