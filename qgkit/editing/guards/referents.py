"""What a pronoun points to, as far as its own sentence shows."""

from collections.abc import Iterator

from qgkit.editing import word_classes as words
from qgkit.editing.phrases import Phrase
from qgkit.syntax.labels import SUBJECTS

THIRD_PERSON = words.SINGULAR_PRONOUNS | words.PLURAL_PRONOUNS


def antecedent(pronoun: Phrase) -> Phrase | None:
    """The earlier noun that a pronoun most likely stands for, or the later clause of "it is time to go"."""
    if pronoun.word not in THIRD_PERSON or not pronoun.tag.startswith("PRP"):
        return None
    if pronoun.word == "it" and (verb := pronoun.parent) and pronoun is verb.subject:
        reported = verb.lemma == "emerge" or verb.is_passive and verb.lemma in words.SPEECH
        if reported and verb.dep("ccomp"):  # "it emerged that", "it was announced that"
            return verb.dep("ccomp")
        after = (d for p in (verb, *verb.right[:1]) for d in p.right if not d.follows_comma)
        clause = next((d for d in after if d.is_infinitive or d.relation == "ccomp"), None)
        quality = verb.dep(("acomp", "attr"))
        if clause and verb.lemma == "be" and quality and quality.word not in words.ABLE:
            return clause
    earlier = (noun for noun in _candidates(pronoun) if noun.head.index < pronoun.first)
    return next((noun for noun in earlier if _agree(pronoun, noun)), None)


def _candidates(pronoun: Phrase) -> Iterator[Phrase]:
    """The subjects of the clauses around it, from the inside out, and then other subjects or people."""
    around = list(pronoun.ancestors())
    if pronoun.tag == "PRP$":  # "Acme and two of its staff"
        yield from (above.parent for above in around if above.relation == "conj" and above.parent)
    clauses = [clause for clause in around if clause.subject not in (None, pronoun)]
    before = [phrase for phrase in pronoun.sentence.walk() if phrase.head.index < pronoun.first]
    is_object = pronoun.tag == "PRP" and (pronoun.relation not in SUBJECTS or pronoun.word in ("him", "her"))
    if is_object and pronoun.word in ("him", "her") and any(p.word in ("he", "she") for p in before):
        return  # two people, and no telling which is which
    # In "Ruiz thanked her", "her" is someone else, but not in "Ruiz asked voters to back her".
    own = [c.subject for c in clauses[:1] if is_object and (pronoun.parent is c or not c.dep("dobj"))]
    others = [p for p in before if p.relation in SUBJECTS]
    if pronoun.word in ("he", "him", "his", "she", "her"):
        others = [p for p in others + before if p.head.entity == "PERSON" and p.relation != "nn"]
    yield from (noun for noun in [*(c.subject for c in clauses), *others] if noun and noun not in own)


def _agree(pronoun: Phrase, noun: Phrase) -> bool:
    if not noun.tag.startswith(("NN", "CD")):
        return False
    listed = any(d.relation == "conj" and d.last < pronoun.first for d in noun.right)
    several = noun.tag in ("NNS", "NNPS", "CD") or listed or noun.word in words.ALWAYS_PLURAL
    human = noun.head.entity == "PERSON" or any(p.word in words.TITLES for p in (noun, *noun.left[-1:]))
    body = not human and (noun.is_name or noun.lemma in words.SOURCES)  # a firm or a team is "it" or "they"
    if pronoun.word in words.PLURAL_PRONOUNS:
        return several or body
    if pronoun.word in ("it", "its"):
        return body or not (several or human)
    could_be_person = noun.head.entity not in ("ORG", "GPE") or pronoun.tag == "PRP$"
    return not several and (human or could_be_person)


def points_elsewhere(phrase: Phrase) -> bool:
    """Is this a pronoun whose referent cannot be in the title?"""
    verb = phrase.parent
    if phrase.tag.startswith("PRP"):
        speaks = phrase.word in words.PERSONAL_PRONOUNS and phrase.head.text != "US"
        return speaks or (phrase.word in THIRD_PERSON and antecedent(phrase) is None)
    if any(points_back(dep, phrase) for dep in phrase.left if dep.relation != "advmod"):
        return True  # "this plan" is not just any plan
    relative = phrase.tag.startswith("W") or (verb and verb.relation == "rcmod")
    bare = phrase.is_noun and not (phrase.relation == "expl" or phrase.right or phrase.dep("num") or relative)
    vague = phrase.relation.startswith("nsubj") and phrase.word in ("others", "one", "some", "many", "most")
    return bare and (vague or phrase.word in words.DEMONSTRATIVES | words.STAND_INS)


def points_back(dep: Phrase, head: Phrase) -> bool:
    """Is this a modifier like "however" or "this", which leans on an earlier sentence?"""
    if dep.relation == "advmod":
        degree = dep.word in words.DEGREES and dep in head.left and not head.is_verb  # "too small"
        place = dep.word in words.ORDINALS and dep in head.right  # "put safety first"
        return dep.word in words.CONNECTIVES and not (
            dep.right or degree or place or head.tag in ("IN", "RB")
        )
    demonstrative = dep.relation in ("det", "predet", "amod") and dep.word in words.DEMONSTRATIVES
    return demonstrative and not head.is_time and not head.is_pp
