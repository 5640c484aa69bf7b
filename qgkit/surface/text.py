"""Chosen words to text: spacing, commas, quotation marks and capitals. None of it changes the word count."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from qgkit.surface.spacing import BRACKETS, Spacing, Token
from qgkit.syntax import HEAD, Tree, Word
from qgkit.syntax.labels import AUXILIARIES, SUBJECTS, relations_under

# A comma next to one of these belongs to some other phrase.
NEVER_SET_OFF = SUBJECTS | AUXILIARIES | {HEAD, "cc", "mark", "det", "nn", "poss", "num", "dobj", "pobj"}
# After a cut, only these still need the comma that came before them.
OPENED_BY_COMMA = frozenset({"appos", "rcmod", "vmod", "conj", "parataxis", "ccomp", "dep"})
LABEL = "topic label"  # the rule on a label's last word. The label may come from another sentence.
TAKES_AN = re.compile(
    r"(?!eu|uni|us[eu]|ut[io]|one\b|once|ukr)[aeiou]|hour|honest|honou?r|heir|8|1[18](?!\d)"
)


def write(
    clauses: Sequence[Sequence[Token]],
    spacings: Sequence[Spacing] | Mapping[int, Spacing],
    *,
    full_stop: bool = False,
) -> tuple[str, tuple[Token, ...]]:
    """The text of a title, and its words. Clauses are joined by "; ", unless each is a sentence."""
    if full_stop and len(clauses) > 1:
        each = [write([clause], spacings, full_stop=True) for clause in clauses]
        return " ".join(text for text, _ in each), tuple(word for _, own in each for word in own)
    texts: list[str] = []
    words: list[Token] = []
    opening = ending = ""
    if end := next((i for i, token in enumerate(clauses[0] if clauses else (), 1) if token.rule == LABEL), 0):
        words, clauses = list(clauses[0][:end]), [clauses[0][end:], *clauses[1:]]
        opening = _clause(words, spacings[words[0].sentence or 0], opens_title=True) + " "
    for clause in clauses:
        spacing = spacings[next(token.sentence for token in clause if token.sentence is not None)]
        tokens = agree_articles(clause, spacing)
        texts.append(_clause(tokens, spacing, opens_title=not texts))
        words += tokens
        ending = (
            "?" if _asks(tokens, spacing.tree) else "." if full_stop and not texts[-1].endswith(".") else ""
        )
    return _drop_unpaired(opening + "; ".join(texts)) + ending, tuple(words)


def _asks(tokens: Sequence[Token], sentence: Tree) -> bool:
    """Is this a question? Of "The bridge fell, but who is to blame?", only the second half is."""
    if sentence.category in ("SQ", "SBARQ"):
        return "?" in sentence.text
    turns = [w.index for w in sentence.words if w.text in (":", ";", "but") and w is not sentence.words[0]]
    inside = not turns or any(token.index is not None and token.index > turns[-1] for token in tokens)
    return "?" in sentence.words[-1].text and (inside or sentence.words[0].tag.startswith(("W", "VB", "MD")))


def _clause(tokens: Sequence[Token], spacing: Spacing, opens_title: bool) -> str:
    texts = [
        _recase(spacing.spelling(t), t, spacing, first=opens_title and i == 0) for i, t in enumerate(tokens)
    ]
    kept = [token.index for token in tokens]
    bracketed: set[int] = set()  # the gaps that a bracket already marks
    for pair in spacing.pairs:
        inside = [i for i, index in enumerate(kept) if index in pair.inside]
        if not inside or len(inside) == len(tokens):
            continue
        run = kept[inside[0] : inside[-1] + 1]
        if pair.opening in BRACKETS and all(index is None or index in pair.inside for index in run):
            bracketed.add(inside[0])
        elif not _quoted_exactly(tokens[inside[0] : inside[-1] + 1], pair.inside, spacing):
            continue
        texts[inside[0]] = pair.opening + texts[inside[0]]
        texts[inside[-1]] += pair.closing
    text = texts[0]
    for i, (before, after) in enumerate(pairwise(tokens), start=1):
        text += " " if i in bracketed and not after.attached else _gap(before, after, kept, spacing)
        text += texts[i]
    return text


def _quoted_exactly(tokens: Sequence[Token], inside: range, spacing: Spacing) -> bool:
    """Quotation marks promise the speaker's own words, so an edited quotation loses them."""
    said = [(word.index, word.text) for word in spacing.words if word.index in inside]
    return [(token.index, token.text) for token in tokens] == said


def _gap(before: Token, after: Token, kept: Sequence[int | None], spacing: Spacing) -> str:
    if after.attached:
        return spacing.joints.get(after.index, "") if after.index is not None else ""
    if before.index is None or after.index is None or before.text == ",":
        return " "
    if _resumes_after_appositive(before.index, after.index, kept, spacing):
        return ", "
    if spacing.following.get(before.index) != after.index:
        return _pause_across_cut(before.index, after.index, kept, spacing) + " "
    # An appositive that has taken its noun's place is no longer set off.
    promoted = after.index in spacing.pauses and any(
        phrase.relation == "appos" and phrase.head.governor not in kept
        for _, phrase in spacing.tree.walk()
        if before.index in phrase.span and after.index not in phrase.span
    )
    return " " if promoted else spacing.pauses.get(after.index, "") + " "


def _resumes_after_appositive(before: int, after: int, kept: Sequence[int | None], spacing: Spacing) -> bool:
    """Writers often leave out the second comma of "Ruiz, the mayor, said". A short title needs it."""
    if not spacing.tree.words[after - spacing.tree.words[0].index].tag.startswith(("VB", "MD")):
        return False
    verb = spacing.tree.head.index
    return any(
        phrase.head.governor in kept
        and (phrase.head.governor or 0) < phrase.span.start
        and phrase.span.stop <= after
        and spacing.pauses.get((spacing.edges(phrase) or [-1])[0]) == ","
        for _, phrase in spacing.tree.walk()
        if before in phrase.span
        and not (_is_list_of_names(phrase) or _opens_with_region(phrase, spacing))
        and (phrase.relation in ("appos", "amod") or (phrase.category == "PP" and after <= verb))
    )


def _is_list_of_names(phrase: Tree) -> bool:
    """In "Peru, Chile and Cuba vote", parsers take the rest of the list for an appositive."""
    return "cc" in relations_under(phrase.head.index, phrase.words) and phrase.head.entity in ("GPE", "ORG")


def _opens_with_region(phrase: Tree, spacing: Spacing) -> bool:
    """In "a Leeds, England school", they take "England school" for one."""
    town = [word.entity for word in spacing.words if word.index == phrase.span.start - 2]
    return town == ["GPE"] and phrase.words[0].entity == "GPE" and phrase.head.entity != "GPE"


def _pause_across_cut(before: int, after: int, kept: Sequence[int | None], spacing: Spacing) -> str:
    """Two words that were apart in the source need a comma if one is in a phrase set off by commas."""
    words, first = spacing.tree.words, spacing.tree.words[0].index
    if words[before - first].relation in ("cc", "mark") or words[after - first].relation == "cc":
        return ""
    places = words[before - first].entity == words[after - first].entity == "GPE"
    if places and before < after and spacing.pauses.get(spacing.following[before]) == ",":
        return ","  # "Reno, US", however it was parsed
    for _, phrase in spacing.tree.walk():
        if phrase.relation in NEVER_SET_OFF or (before in phrase.span) == (after in phrase.span):
            continue
        opening, closing = _set_off(phrase, spacing)
        hangs = phrase.head.governor in kept or words[(phrase.head.governor or first) - first].lemma == "be"
        mark = opening if after in phrase.span and after > before else closing * (before in phrase.span)
        if hangs and mark:
            return mark
    return ""


def _set_off(phrase: Tree, spacing: Spacing) -> tuple[str, str]:
    """The marks that open and close this phrase in the source."""
    edges, governor = spacing.edges(phrase), phrase.head.governor
    if edges is None or governor is None:
        return "", ""
    opening = spacing.pauses.get(edges[0], "")
    closing = spacing.pauses.get(spacing.following.get(edges[1], -1), "")
    if phrase.head.index < governor:
        opens = phrase.span.start == spacing.tree.span.start
        if phrase.relation == "ccomp" or (opens and phrase.category == "PP" and len(phrase.words) > 1):
            return opening, closing or ","  # "..., Ruiz says"; "In Leeds, ..."
        return ("", "") if phrase.relation in ("amod", "dep") or not closing else (opening, closing)
    if phrase.relation == "parataxis":  # "..., Ruiz says"
        opening = opening or ","
    aside = phrase.head.tag in ("VBG", "VBN") and phrase.head.index == edges[0]  # ", leaving ..."
    relations = relations_under(phrase.head.index, phrase.words)
    own_subject, linked = bool(relations & SUBJECTS), bool(relations & (AUXILIARIES | {"mark"}))
    aside |= phrase.head.tag == "VBG" and own_subject and not linked  # ", the truck catching fire"
    encloses = closing and phrase.category == "PP" and phrase.head.index < spacing.tree.head.index
    if phrase.relation not in OPENED_BY_COMMA and not aside and not encloses:
        return "", ""
    # Before "won" in "said Ruiz, the mayor, won", a reported clause or an infinitive, it closes an aside.
    unlisted = phrase.relation == "conj" and "cc" not in relations_under(governor, spacing.words)
    stray_verb = unlisted and phrase.head.tag.startswith("VB") and not own_subject
    if opening == "," and (phrase.relation == "ccomp" or stray_verb or phrase.words[0].tag == "TO"):
        return "", ""
    return opening, "," if opening and closing and phrase.relation != "conj" else ""


def _recase(text: str, token: Token, spacing: Spacing, first: bool) -> str:
    """Give the title's first word a capital, and take away one that only opened the source sentence."""
    initial, rest, word = text[0], text[1:], spacing.words[0]
    if first:
        return initial.upper() + rest if rest == rest.lower() and len(initial.upper()) == 1 else text
    plain = token.index == word.index and rest == rest.lower() and initial.isascii()
    return initial.lower() + rest if plain and not keeps_capital(word) else text


def keeps_capital(word: Word) -> bool:
    """Has this word a capital wherever it stands? Not every parser gives entities, so endings count too."""
    is_name = word.tag.startswith("NNP") or word.entity in ("NORP", "GPE", "ORG", "PERSON")
    is_nationality = word.tag == "JJ" and word.text.endswith(("ian", "ish", "ese", "can"))
    return is_name or is_nationality or word.text == "I"


def agree_articles(tokens: Sequence[Token], spacing: Spacing | None = None) -> list[Token]:
    """Choose "a" or "an" afresh where the next word has changed. `spacing` tells it from the letter A."""
    agreed = list(tokens)
    for i, (token, after) in enumerate(pairwise(tokens)):
        if token.text.lower() not in ("a", "an") or after.attached:
            continue
        if token.index is not None and spacing:
            word = next(w for w in spacing.words if w.index == token.index)
            if word.tag != "DT" or (spacing.following.get(token.index) == after.index and not after.rule):
                continue
        elif token.index is not None and (after.index == token.index + 1 or (i > 0 and token.text == "A")):
            continue
        spelt_out = after.text.replace(".", "").isupper() and len(after.text) <= 4
        vowel = after.text[0] in "AEFHILMNORSX" if spelt_out else TAKES_AN.match(after.text.lower())
        if (text := token.text[0] + "n" * bool(vowel)) != token.text:
            agreed[i] = replace(token, text=text, rule=token.rule or "a/an agreement")
    return agreed


def _drop_unpaired(text: str) -> str:
    """Remove a bracket or quotation mark that sits inside a token and has lost its partner."""
    waiting: list[int] = []
    stray: list[int] = []
    for i, character in enumerate(text):
        if waiting and character == BRACKETS.get(text[waiting[-1]], '"'):
            waiting.pop()
        elif character in '([{"':
            waiting.append(i)
        elif character in ")]}":
            stray.append(i)
    cleaned = "".join(c for i, c in enumerate(text) if i not in {*waiting, *stray})
    return cleaned if len(cleaned.split()) == len(text.split()) else text
