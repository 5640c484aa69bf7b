"""A label in front, as in "Iran deal: Senate votes", for a title that would not name the story's topic."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import exp, log1p
from typing import Any

from qgkit.editing.scorer.reader import read
from qgkit.grammar.edit import Edit
from qgkit.grammar.forest import Alternative, Clause, Node, bottom_up, leaf
from qgkit.salience.tfidf import term_counts
from qgkit.surface import Spacing
from qgkit.syntax import Document, Word
from qgkit.syntax.lexicon import is_content, stems

LONGEST, OFFERED = 3, 2  # words in a label, and labels for an article
LEAST, WEIGHT = -2.0, 1.5  # for the logarithm of the chance that a label names the topic


def runs(spacing: Spacing) -> Iterator[list[Word]]:
    """Each few words that end in a noun, with no mark but a hyphen among them."""
    for start, first in enumerate(spacing.words):
        for end in range(start + 1, start + 2 * LONGEST) if is_content(first) else ():
            run = spacing.words[start:end]
            whole = all(b.index == a.index + 1 or b.index in spacing.joints for a, b in pairwise(run))
            short = len(run) == end - start and sum(spacing.token(word).length for word in run) <= LONGEST
            noun = run[-1].tag.startswith(("NN", "CD"))
            if whole and short and noun and spacing.stands_free(first.index, run[-1].index):
                yield run


def labelled(doc: Document, clauses: list[Clause], spacings: Sequence[Spacing], edit: Edit) -> list[Clause]:
    """The likeliest clauses again, under each of the likeliest labels, and without that label's words."""
    reading, found, offered = read(doc), list[Clause](), dict[frozenset[str], Alternative]()
    asides = {n: {index for run in spacings[n].bracketed for index in run} for n in dict(reading.keys())}
    said = {n: " ".join(w.text for w in spacings[n].words if w.index not in asides[n]) for n in asides}
    candidates = [
        (-log1p(exp(-reading[n, run[0].index].topic[0] - reading[n, run[-1].index].topic[1])), n, run)
        for n in said
        for run in runs(spacings[n])
        if (n, run[-1].index) in reading and not _could_speak(run[-1])
    ]
    for chance, number, run in sorted(candidates, key=lambda candidate: -candidate[0]):
        terms = frozenset(stem for word in run if is_content(word) for stem in stems(word.text))
        if chance >= LEAST and len(offered) < OFFERED and terms not in offered:
            offered[terms] = Alternative(_label(run, spacings[number], edit), WEIGHT * chance, edit)
    news = {number for (number, _), word in reading.items() if word.carries_news > 0.02}
    counts = term_counts(doc)
    for terms, label in offered.items():
        # A phrase that comes once, or that the title's own sentence lacks, is often a side topic.
        known = {n for n in news if terms <= {*stems(said[n])} and all(counts[term] > 1 for term in terms)}
        own = (clause for clause in clauses if clause.node.sentence in known)
        fit = [clause for clause in own if not clause.breaks and ":" not in clause.node.source.text]
        left = _without(terms, fit)
        for clause in (clause for clause in fit if clause.node in left):
            both = replace(label, parts=(*label.parts, left[clause.node]))
            found.append(
                replace(clause, node=replace(clause.node, alternatives=(both,), optional=True), labelled=True)
            )
    return found


def _label(run: Sequence[Word], spacing: Spacing, edit: Edit) -> tuple[Node, ...]:
    *first, last = (leaf(spacing, path, tree) for path, tree in spacing.tree.walk() if tree.word in run)
    with_colon = replace(spacing.token(run[-1]), text=f"{run[-1].text}:", rule=edit.name)
    return *first, replace(last, alternatives=(Alternative((with_colon,)),))


def _could_speak(word: Word) -> bool:
    """In "Ruiz: Talks fail" or "NATO: Talks fail", the label reads as the speaker."""
    return word.entity == "PERSON" or (word.entity == "ORG" and word.text.isupper())


def _without(terms: frozenset[str], clauses: Sequence[Clause]) -> dict[Node, Node]:
    """Each node that can be written without these stems, with only the alternatives that can."""
    left: dict[Any, Node] = {}
    for node in bottom_up(clause.node for clause in clauses):
        ways = [way for way in node.alternatives if all(child in left for child in way.nodes)]
        own = node.source.text if node.source.word else ""  # "virus" may be standing for "coronavirus"
        ways = [way for way in ways if all(terms.isdisjoint(stems(f"{t.text} {own}")) for t in way.tokens)]
        if len(ways) == len(node.alternatives) and all(left[n] is n for way in ways for n in way.nodes):
            left[node] = node
        elif any(not way.breaks for way in ways):
            copies = (replace(way, parts=tuple(left.get(part, part) for part in way.parts)) for way in ways)
            left[node] = replace(node, alternatives=tuple(copies))
    return left
