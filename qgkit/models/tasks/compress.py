"""Sentence compression: the default model's scores, the edits that keep a sentence whole, and a length."""

from dataclasses import replace
from typing import Any

from qgkit.editing import EditGrammar
from qgkit.grammar import Forest
from qgkit.ilp import Program, Settings
from qgkit.ilp.open import OpenProgram
from qgkit.models import Model, load_model
from qgkit.models.extending import with_alternatives
from qgkit.models.tasks.task import Knob, Task
from qgkit.syntax import Document

LEEWAY = 0.05  # of the sentence's length, on each side of the rate; at least one word


class InPlace(EditGrammar):
    """A compression stands where its sentence stood, so it may keep a "she" or a "but", or be a quotation."""

    def forest(self, doc: Document, **options: Any) -> Forest:
        guarded = super().forest(doc, **options)
        forest = with_alternatives(
            guarded, lambda _, ways: [w if w.rule else replace(w, breaks=()) for w in ways]
        )
        main = (c for c in forest.clauses if c.node.source.relation != "advcl")  # no "after it fell" alone
        clauses = (clause if clause.rule else replace(clause, breaks=()) for clause in main)
        return replace(forest, clauses=tuple(clauses))


def every_sentence(ilp: OpenProgram) -> None:
    """Each sentence gives exactly one clause."""
    for number in {clause.node.sentence for clause in ilp.forest.clauses}:
        ilp.model.addCons(sum(map(ilp.variable, ilp.forest.sentence(number).clauses)) == 1)


class Compressor(Task):
    """Keeps about `rate` of the words."""

    knob = Knob("rate", 0.6, 0.01, 1)

    def fit(self, program: Program, rate: float) -> Program:
        doc = program.forest.doc
        words = len(doc.text.split())
        wanted, leeway = round(rate * words), 0 if rate == 1 else max(1, round(LEEWAY * words))
        shortest, longest = max(wanted - leeway, 1), max(wanted + leeway, 1)
        return program.changing(min_length=shortest, max_length=longest, max_sentences=len(doc.sentences))


def load() -> Model:
    """The model called "compress". Nothing in it is learned from compressions."""
    headline = load_model("headline")
    return Compressor.of(
        headline.with_constraint("every sentence", every_sentence),
        name="compress",
        grammar=InPlace(headline.grammar.edits, full_sentence=True).without("present tense"),
        defaults=Settings(lam=0.7, max_sentences=1),
    )
