"""The test behind the `claims` guard: which clauses the article itself stands behind."""

from itertools import pairwise

from qgkit.editing import word_classes as words
from qgkit.editing.guards.meaning import hedges, is_condition
from qgkit.editing.guards.speakers import is_accusation, is_partisan, is_source, plainly_reports
from qgkit.editing.phrases import Phrase


def is_asserted(clause: Phrase) -> bool:
    """Does the article itself stand behind this clause?"""
    above = clause.parent
    if above is None:
        return not _is_quoted(clause)
    asked = any(word.text == "?" for word in above.tree.words)
    if is_demoted(clause):  # a verb of speech has probably lost what was said
        complete = clause.lemma not in words.SPEECH and clause.lemma != "be"
        return complete and not asked and not _is_quoted(clause)
    if clause.relation == "advcl":  # "after it fell" takes the fall for granted; "before" and "if" do not
        links = {d.word for d in clause.left if d.relation == "mark"}
        past = clause.first_verb.tag == "VBD" and above.first_verb.tag != "MD"
        presupposed = past and not links.isdisjoint(("after", "because", "as")) and "if" not in links
        presupposed &= not _is_old_news(clause)
        plain = not above.is_negated and not any(hedges(dep, above) for dep in above.deps)
        return presupposed and plain and not asked and is_asserted(above)
    if asked or any(d.word != "that" for d in clause.left if d.relation == "mark" or d.tag.startswith("W")):
        return False
    if clause.relation == "conj" or is_spliced(clause):
        # "X claimed that A and B" is often parsed with B beside "claimed".
        reports = any(part.relation == "ccomp" and part.last < clause.first for part in above.walk())
        inside_claim = clause.relation == "conj" and (reports or clause.dep("mark"))
        hedged = any(
            is_condition(dep, above) or dep.word == "according" and hedges(dep, above) for dep in above.deps
        )
        return not (inside_claim or hedged or any(d.word == "or" for d in above.right)) and is_asserted(above)
    opinion = any(aux.word in words.OPINION_MODALS for aux in clause.auxiliaries)
    if clause.relation != "ccomp" or opinion or is_accusation(clause):
        return False
    if not plainly_reports(above) or not above.subject:
        return False
    speaker = above.subject
    if clause.is_negated and speaker.word.startswith("spokes"):
        return False  # a denial on someone's behalf
    news = above.lemma == "report" and (above.is_passive or not is_partisan(speaker))
    return (above.lemma in words.VOUCHING or is_source(speaker) or news) and is_asserted(above)


def is_spliced(clause: Phrase) -> bool:
    """Is this a clause of its own that a parser hung from the next one, across a semicolon?"""
    above = clause.parent
    if not above or clause.relation != "ccomp" or clause not in above.left:
        return False
    return any(word.text == ";" and clause.last < word.index < above.head.index for word in above.tree.words)


def is_demoted(clause: Phrase) -> bool:
    """Is this an opening clause that a parser hung from a later verb, with no word to link them?"""
    above = clause.parent
    if above is None or above.parent or clause not in above.left[:1] or not clause.subject:
        return False
    linked = any(d.relation == "mark" or d.tag.startswith("W") for d in clause.left)
    fronted_pp = any(dep.is_pp for dep in clause.left[:1])  # "After the storm, crowds came"
    linked |= clause.tree.words[0].text.lower() in words.SUBORDINATORS and not fronted_pp
    inverted = any(d.first < clause.subject.first for d in (clause, *clause.auxiliaries) if not d.left)
    reported = above.lemma in words.SPEECH and above.subject
    plain = clause.is_finite and not (linked or inverted or reported or is_spliced(clause))
    return clause.relation in ("advcl", "ccomp") and plain


def _is_old_news(clause: Phrase) -> bool:
    """Is this the clause of "years after the bridge fell"?"""
    around = clause.sentence_words[max(clause.first - 1, 0) : clause.head.index]
    return any(a.lemma in words.PERIODS and b.text == "after" and a.tag == "NNS" for a, b in pairwise(around))


def _is_quoted(sentence: Phrase) -> bool:
    """Is the main verb inside a quotation that opens the sentence? Then the words are a speaker's."""
    before = [word.text for word in sentence.tree.words if word.index < sentence.head.index]
    return before[:1] == ['"'] and before.count('"') % 2 == 1


def ends_quotation(sentence: Phrase) -> bool:
    """Does a quotation close after the main verb that opened in an earlier sentence, with its speaker?"""
    marks = [before for before, word in pairwise(sentence.tree.words) if word.text == '"']
    unopened = len(marks) == 1 and sentence.tree.words[0].text != '"' and not marks[0].space_after
    return unopened and marks[0].index >= sentence.head.index
