"""Edits that give a title another main verb than its sentence has."""

from collections.abc import Iterator

from qgkit.editing import word_classes as words
from qgkit.editing.edits.tense import Role, is_participle, is_plural
from qgkit.editing.guards import meaning, speakers
from qgkit.editing.guards.referents import antecedent
from qgkit.editing.phrases import Phrase
from qgkit.surface import Spacing


def inner_clauses(sentence: Phrase, spacing: Spacing) -> Iterator[tuple[Phrase, Role]]:
    """Each inner clause with a subject and a tense of its own: "police said that a bridge fell"."""
    for clause in sentence.walk():
        whole = clause.relation in ("ccomp", "conj", "advcl") and clause.subject and clause.is_finite
        if whole and spacing.stands_free(clause.first, clause.last):
            reported = any(above.tag == "VBD" and above.lemma in words.SPEECH for above in clause.ancestors())
            yield clause, Role(alone=True, reported=reported)


def verbs_without_subject(main: Phrase, spacing: Spacing) -> Iterator[tuple[Phrase, Phrase, Role]]:
    """Each later verb that can take the sentence's subject: "a fire swept the hall, killing 14"."""
    subject = main.dep("nsubj")
    doubts = (meaning.hedges, meaning.negates, meaning.is_condition)
    if not subject or main.is_passive or any(test(dep, main) for dep in main.deps for test in doubts):
        return
    for verb in main.right:
        speaks = verb.lemma in words.SPEECH and bool(verb.dep("ccomp"))  # else it may be what was said
        second = verb.relation == "conj" and verb.is_finite and (speaks or not main.dep("ccomp"))
        trailing = is_participle(verb) and verb.follows_comma and verb.relation in ("advcl", "xcomp")
        trailing = trailing and (speaks or main.lemma not in words.SPEECH | {"be"})
        free = all(spacing.stands_free(part.first, part.last) for part in (subject, verb))
        if (second or trailing) and free and verb.right and not verb.subject and not verb.dep("mark"):
            yield subject, verb, Role(alone=True, plural=is_plural(subject, main), without_subject=True)


def speaker_for_pronoun(verb: Phrase, spacing: Spacing) -> Iterator[tuple[Phrase, Phrase, Role]]:
    """Write "Acme said it will close" as "Acme will close": speakers are trusted on their own plans."""
    speaker, said = verb.subject, verb.dep("ccomp")
    if not (speaker and said and said.is_verb and said.subject and speakers.plainly_reports(verb)):
        return
    plans = any(aux.word in ("will", "would") for aux in said.auxiliaries)
    plans |= said.lemma in ("plan", "intend", "want", "hope") or said.tag == "VBG"
    empty_it = said.subject.word == "it" and said.lemma in ("be", "seem", "appear", "take")  # "it is time"
    trusted = (verb.lemma in words.VOUCHING or plans) and not empty_it
    own = antecedent(said.subject) is speaker and not said.subject.deps and not speakers.is_source(speaker)
    free = all(spacing.stands_free(part.first, part.last) for part in (speaker, said, said.subject))
    if trusted and own and free and all(d.word == "that" for d in said.left if d.last < said.subject.first):
        yield (
            speaker,
            said,
            Role(True, False, is_plural(speaker, verb), verb.tag == "VBD", without_subject=True),
        )
