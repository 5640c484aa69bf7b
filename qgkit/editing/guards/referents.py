"""What a pronoun points to, as far as its own sentence shows."""

from qgkit.editing import word_classes as words
from qgkit.editing.phrases import Phrase

THIRD_PERSON = words.SINGULAR_PRONOUNS | words.PLURAL_PRONOUNS


def antecedent(pronoun: Phrase) -> Phrase | None:
    """The subject of a clause around the pronoun, if it comes first and agrees with it."""
    if pronoun.word not in THIRD_PERSON or not pronoun.tag.startswith("PRP"):
        return None
    for above in pronoun.ancestors():  # "Acme and two of its staff"
        owned = above.relation == "conj" and pronoun.tag == "PRP$"
        if owned and above.parent and _agree(pronoun, above.parent):
            return above.parent
    clauses = [clause for clause in pronoun.ancestors() if clause.subject]
    is_object = pronoun.tag == "PRP" and pronoun.relation not in ("nsubj", "nsubjpass")
    # In "Ruiz thanked her", "her" is someone else, but not in "Ruiz asked voters to back her".
    asks = bool(clauses) and pronoun.parent is not clauses[0] and clauses[0].dep("dobj") is not None
    for clause in clauses[is_object and not asks :]:
        subject = clause.subject
        if pronoun.word in ("him", "her") and is_object and clause.mentions(("he", "she")):
            return None  # two people, and no telling which is which
        if subject and subject.last < pronoun.head.index and _agree(pronoun, subject):
            return subject
    return None


def _agree(pronoun: Phrase, noun: Phrase) -> bool:
    if not noun.tag.startswith(("NN", "CD")):
        return False
    listed = any(d.relation == "conj" and d.last < pronoun.first for d in noun.right)
    several = noun.tag in ("NNS", "NNPS", "CD") or listed or noun.word in words.ALWAYS_PLURAL
    human = noun.head.entity == "PERSON" or noun.word in words.TITLES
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
    if phrase.word == "it" and verb and verb.lemma == "be" and verb.dep("acomp") and verb.dep("xcomp"):
        return False  # "it is illegal to fish" points to nothing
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
