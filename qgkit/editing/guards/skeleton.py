"""The tests behind the guards of grammar: the few things without which there is no clause, name or number."""

import unicodedata

from qgkit.editing import word_classes as words
from qgkit.editing.guards.claims import is_demoted, is_spliced
from qgkit.editing.phrases import Phrase
from qgkit.syntax.labels import AUXILIARIES, COMPLEMENTS, SUBJECTS

ALWAYS_NEEDED = SUBJECTS | AUXILIARIES | {"pobj", "pcomp", "prt", "mark", "possessive", "preconj", "rest"}


def is_whole(clause: Phrase) -> bool:
    """Is this one clause with a subject and a tense? A stray noun before the verb shows a failed parse."""
    if not (clause.is_verb and clause.is_finite and clause.subject):
        return False
    if clause.subject.token_before == "(" or unicodedata.category(clause.sentence.tree.text[0]) == "Sm":
        return False  # prose does not open with a sign such as "|"
    subjects = [
        d for d in clause.left if d.relation in SUBJECTS or d.relation == "dep" and d.is_noun and d.right
    ]
    heading = any(d.tag == "WRB" for d in clause.left) and "?" not in clause.tree.text
    if clause.subject.tag == "NNS" and clause.subject.right and clause.first_verb.word in ("has", "does"):
        return False  # "[Crowds] in the town that Ruiz [has] led"
    subordinate = clause.parent is None and (clause.dep("mark") or heading)
    if clause.relation == "conj" and clause.parent and not clause.parent.is_verb:
        return False  # its subject is probably just the last noun of a list
    if clause.lemma in words.SAYING | words.VOUCHING and not (clause.is_passive or clause.dep(COMPLEMENTS)):
        return False  # nothing is said
    if clause.lemma == "be" and (not clause.right or clause.subject in clause.right):
        return False
    runs_on = clause.lemma not in words.SPEECH and any(map(is_demoted, clause.left))
    return len(subjects) <= 1 and not subordinate and not runs_on


def is_aside(dep: Phrase, head: Phrase) -> bool:
    """Is this no part of its clause: a picture's label, another clause, an opening "But" or a lone "and"?"""
    if (dep.relation == "cc" or dep.word in ("yet", "still", "so", "now")) and dep in head.left:
        return head.is_verb and all(dep.last < d.first for d in (head.subject or head, *head.auxiliaries))
    if dep.relation == "cc":
        return all(above.last == dep.head.index for above in dep.ancestors())
    adrift = dep.tag in ("VBP", "VBZ") and dep.relation in ("advcl", "dep") and not dep.left
    afterthought = dep.follows_comma and dep.relation in ("nsubj", "dobj") and dep != head.dep(dep.relation)
    return dep.relation == "label" or is_spliced(dep) or (adrift if dep in head.left else afterthought)


def is_argument(dep: Phrase, head: Phrase) -> bool:
    """Is this a subject, an object, or a small word that holds a clause or a list together?"""
    if dep.relation == "mark":  # "said that" and "told police that" can lose their "that"
        rest = head.parent.right if head.parent and head.parent.lemma in words.SPEECH else []
        return dep.word != "that" or [d for d in rest if not d.is_time and d.relation != "dobj"][:1] != [head]
    if dep.relation == "xcomp":  # after an object or a comma, an infinitive may only tell why
        return dep in head.right[:1] and not dep.follows_comma and dep.tag != "MD"
    if dep.relation == "ccomp":
        said = [d for d in head.deps if d.relation == "ccomp" and not is_spliced(d)][:1] == [dep]
        return said and (head.lemma in words.SPEECH or not (dep.follows_comma or head.dep("dobj")))
    if dep.relation in ALWAYS_NEEDED | COMPLEMENTS:
        return dep.tag != "MD"  # a modal is the modality guard's
    if dep.relation == "det":  # "$40 a month"
        return head.relation == "npadvmod" and dep.word in ("a", "an") and not head.is_time
    if dep.relation == "conj":
        paired = head.dep("preconj") or any(d.relation == "cc" and d.word in ("or", "nor") for d in head.deps)
        between = head.parent is not None and head.parent.word in ("between", "both")
        shares_object = (head.is_pp or head.is_verb and not head.is_passive) and head.ends_in_list
        return bool(
            paired or between or shares_object or head.relation in SUBJECTS | {"nn", "amod", "num", "poss"}
        )
    if dep.relation == "cc":  # in "Film and Television Academy", it joins the noun that its phrase modifies
        inside = any(a.last == dep.last and a.relation in ("nn", "amod", "aux") for a in dep.ancestors())
        return dep in head.left or inside
    if head.tag == "IN" and dep in head.left and dep.word in words.PAIRED_PREPOSITIONS:
        return True
    if dep.tag.startswith("W") or (dep in head.left and dep.is_pp and dep.core.tag.startswith("W")):
        return True
    lacks_object = (head.is_pp or head.lemma == "be") and not head.dep(("pobj", "pcomp", *COMPLEMENTS))
    first = [d for d in head.right if not d.is_time and d.relation != "neg"][:1]
    return head.relation == "cc" or (dep in first and (lacks_object or head.tag.startswith("W")))


def is_part_of_name(dep: Phrase, head: Phrase) -> bool:
    """Are these two capitalised words within one name, as far as the parser can tell?"""
    if not (head.is_name and dep.core.is_name) or dep.follows_comma:
        return False
    low, high = sorted((head.head.index, dep.head.index if dep in head.left else dep.first))
    entities = {word.entity for word in head.sentence_words[low : high + 1] if word.text[0].isalnum()}
    if dep.relation in ("nn", "amod"):
        return len(entities) == 1 or ("" in entities and dep in head.left[-1:] and dep.head.entity != "GPE")
    return len(entities) == 1 and entities <= words.INSTITUTIONS


def is_part_of_number(dep: Phrase, head: Phrase) -> bool:
    """Is this a number on its unit, or a bound such as "at least" on its number?"""
    counted = dep.relation in ("num", "quantmod") or (dep.relation == "nn" and dep.tag in ("CD", "$"))
    if dep not in head.left:
        return counted and not dep.is_time and not dep.follows_comma
    within = any(
        p and (p.tag in ("CD", "$") or p.relation in ("num", "quantmod")) for p in (head, head.parent)
    )
    if within and (head.tag in ("CD", "$") or head.parent and head in head.parent.left):
        return dep.relation not in ("det", "poss")
    measured = dep.relation == "npadvmod" and (
        head.relation == "amod" or head.word in ("ago", "apart", "old")
    )
    unit = dep.relation in ("nn", "amod") and head.lemma in words.UNITS and bool(head.dep("num"))
    return measured or unit or (counted and (head.word in words.CLOCK or not dep.is_time))


def completes_empty_head(dep: Phrase, head: Phrase) -> bool:
    """Would the head be left saying nothing: "those", "two of", "more" without its "than"?"""
    if head.is_time and dep.word in ("last", "next", "this"):
        return True
    if dep.word in words.ARTICLES or dep.tag == "PRP$":  # "many of its staff", "a lot", "quite a row"
        share = head.parent.parent if head.parent and head.parent.word == "of" else None
        idiom = dep.word == "a" and any(p.word in words.TAKING_A for p in (head, *head.left))
        return idiom or (share is not None and share.word in words.EMPTY_HEADS)
    graded = dep.tag in ("RBR", "RBS") and (head.relation == "amod" or not head.is_verb)
    if dep.word == "than" or (dep.relation == "advmod" and graded):
        return True
    empty = head.is_noun and (head.word in words.EMPTY_HEADS or head.tag in ("DT", "JJ", "JJR", "JJS"))
    empty |= (head.tag == "CD" or head.word in words.SHARES) and dep.word == "of"
    empty |= head.relation == "appos" and not any(p and p.is_name for p in (head, head.parent))  # ", a move"
    completions = [d for d in head.right if d.relation not in ("conj", "cc", "appos") and not d.is_time]
    return empty and dep in completions[:1]
