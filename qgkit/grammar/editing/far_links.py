"""Phrases that hang far from their host. Parsers often get those links wrong.

If a title keeps such a phrase together with the word before it, a wrong link does no harm: the reader
sees what the article has.
"""

from __future__ import annotations

from qgkit.grammar.editing.phrases import Phrase


def word_before(phrase: Phrase) -> Phrase | None:
    """The word that this phrase must follow, if its link is in doubt. Dates and asides are skipped."""
    if not phrase.parent or not _is_doubtful(phrase, phrase.parent):
        return None
    before = _before(phrase, phrase.parent)[-1]
    kept = (word for word in before.walk() if not _in_date_or_aside(word, before))
    return max(kept, key=lambda word: word.head.index)


def _before(phrase: Phrase, host: Phrase) -> list[Phrase]:
    """The phrases between a dependent and its host, but for dates, asides and conjunctions."""
    between = [dep for dep in host.right if dep.last < phrase.first and dep.relation != "cc"]
    resumes = phrase.is_pp and phrase.follows_comma  # after an aside, it seldom belongs to the same host
    return [dep for dep in between if not dep.is_time and (resumes or not dep.follows_comma)]


def _in_date_or_aside(word: Phrase, top: Phrase) -> bool:
    """Is this word in a tail that changes nothing about what comes next?"""
    inner = [part for part in (word, *word.ancestors()) if top in part.ancestors()]
    return any(p.is_time or p.follows_comma for p in inner)


def _is_doubtful(phrase: Phrase, host: Phrase) -> bool:
    """Is this far from its host, and linked to it in one of the ways that are often wrong?"""
    if phrase not in host.right or phrase.is_time or phrase.relation == "cc":
        return False
    if not any(dep.deps for dep in _before(phrase, host)):
        return False
    if host.is_noun:
        return phrase.relation != "conj" or any(dep.relation != "conj" for dep in _before(phrase, host))
    if not host.is_verb or phrase.subject:
        return False
    if phrase.relation == "conj":
        return not phrase.is_verb or any(dep.subject for dep in _before(phrase, host))  # whose verb is it?
    if phrase.relation == "advmod":  # "jailed for selling drugs illegally"
        return any(word.is_verb for dep in _before(phrase, host) for word in dep.walk())
    if phrase.word == "for" and phrase.core.is_verb:  # "imposes sanctions on Ruiz for spying"
        return True
    if phrase.relation == "ccomp":
        return phrase.is_finite
    if phrase.relation == "advcl":
        return phrase.tag in ("VBD", "VBN") and not phrase.dep("mark")
    return phrase.relation == "xcomp" and phrase is not host.dep("xcomp")
