"""The name that "he", "the senator" or "the club" stands for, where the article leaves no doubt."""

from collections.abc import Sequence

from qgkit.editing import word_classes as words
from qgkit.editing.edits.names import Usage, person
from qgkit.editing.guards.referents import antecedent
from qgkit.editing.phrases import Phrase


def name_for(subject: Phrase, earlier: Sequence[Phrase], usage: Usage) -> list[Phrase]:
    """The words of the name for a clause's subject, from the sentences before its own."""
    last = earlier[-1].subject if earlier else None
    if subject.relation not in ("nsubj", "nsubjpass") or last is None:
        return []
    if subject.word in ("he", "she") and not antecedent(subject):
        before = [p for p in subject.sentence.walk() if p.head.index < subject.first]
        people = {p.word for p in (*earlier[-1].walk(), *before) if p.relation != "nn" and person(p)}
        return _name(last, usage) if people == {last.word} else []
    if [dep.word for dep in subject.deps] != ["the"] or subject.tag not in ("NN", "NNP"):
        return []
    if subject.word in words.BODIES:
        named = last.is_name and last.head.entity not in ("GPE", "PERSON") and not last.dep("conj")
        return _name(last, usage) if named and not any(d.word in words.TITLES for d in last.left) else []
    holders = [
        (phrase, who.role)
        for sentence in earlier
        for phrase in sentence.walk()
        if (who := phrase.is_name and person(phrase)) and any(part.word == subject.word for part in who.role)
    ]
    sure = len({phrase.word for phrase, _ in holders}) == 1 and subject.word in words.TITLES
    sure = sure and not any(part.mentions(words.QUALIFIERS) for part in holders[0][1])
    return _name(holders[0][0], usage) if sure else []


def _name(phrase: Phrase, usage: Usage) -> list[Phrase]:
    if (who := person(phrase)) and phrase.head.text in usage.alone:
        return [phrase]
    parts = who.given if who else [dep for dep in phrase.left if dep.is_name]
    of = [dep for dep in phrase.right[:1] if not who and dep.word == "of" and dep.core.is_name]
    first, last = (parts[0].first if parts else phrase.head.index), (of[0].core if of else phrase).head.index
    return sorted((p for p in phrase.walk() if first <= p.head.index <= last), key=lambda p: p.head.index)


def spelled(name: Sequence[Phrase]) -> str:
    """A name as the article writes it, with its hyphens and stops."""
    span = name[0].sentence_words[name[0].head.index : name[-1].head.index + 1]
    return "".join(word.text + " " * word.space_after for word in span).strip()
