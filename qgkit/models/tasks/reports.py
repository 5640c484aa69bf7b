"""One headline for several reports of an event: one forest of them all, and a reward for what they share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from qgkit import storage
from qgkit.errors import QGError, one_of
from qgkit.ilp import Program
from qgkit.models import Model, load_model
from qgkit.models.tasks.task import Knob, Task
from qgkit.parsing import as_document
from qgkit.salience import Salience
from qgkit.syntax import Document
from qgkit.syntax.lexicon import is_content, stem

LEAD = 60  # the words at the top of a report that count as its account of the event


@dataclass(frozen=True, repr=False)
class Reports(Document):
    """Several reports, end to end. They are sorted by their text, so the order of the list cannot matter."""

    reports: tuple[Document, ...] = ()  # as they were given
    origins: tuple[tuple[int, int], ...] = ()  # for each sentence, its report and its number there

    @staticmethod
    def of(articles: Iterable[Any], parser: Any = None) -> "Reports":
        """Join texts, Documents or Articles. A report that is given twice counts once."""
        if not (reports := tuple(as_document(article, parser=parser) for article in articles)):
            raise QGError("The list of reports is empty. Give at least one text.")
        texts = [report.text for report in reports]
        order = [texts.index(text) for text in sorted(set(texts))]
        origins = tuple((r, n) for r in order for n in range(len(reports[r].sentences)))
        notes = [f"Report {r}: {note}" for r in order for note in reports[r].notes]
        repeated = (r for r in range(len(texts)) if r not in order)
        notes += [f"Report {r} repeats another, and counts once." for r in repeated]
        trees = tuple(reports[r].sentences[n] for r, n in origins)
        places = [(r, reports[r].paragraphs[n]) for r, n in origins]
        paragraphs = tuple(map([*dict.fromkeys(places)].index, places))
        return Reports(
            trees, paragraphs, reports[0].parser, notes=(*notes,), reports=reports, origins=origins
        )

    def start(self, sentence: int) -> int:
        return sentence - self.origins[sentence][1]

    def label(self, sentence: int) -> str:
        return "report {}, sentence {}".format(*self.origins[sentence])


def each_report(doc: Any) -> Salience:
    """The default model's scores. It reads each report on its own, so that each has a lead."""
    at = {origin: number for number, origin in enumerate(doc.origins)}
    own = {r: load_model("headline").scorer.score(doc.reports[r]) for r, n in doc.origins if n == 0}
    scores = {(at[r, n], path): f for r in own for (n, path), f in own[r].scores.items()}
    news = {(at[r, n], verb): f for r in own for (n, verb), f in own[r].news.items()}
    return Salience(doc, scores, news=news)


class Reporter(Task):
    """A word gains `agreement`, times the share of the other reports that open with it."""

    knob = Knob("agreement", 0.2, 0, 1)

    def read(self, article: Any) -> Reports:
        several = article if isinstance(article, list | tuple) else [article]
        return article if isinstance(article, Reports) else Reports.of(several)

    def fit(self, program: Program, agreement: float) -> Program:
        doc, scores = self.read(program.forest.doc), dict(program.salience.scores)
        words = {r: [w for tree in doc.reports[r].sentences for w in tree.words] for r in dict(doc.origins)}
        leads = {r: {stem(word.lemma) for word in words[r][:LEAD]} for r in words}
        for number, path in scores:
            word, others = doc.sentences[number][path].head, leads.keys() - {doc.origins[number][0]}
            if others and is_content(word):
                share = sum(stem(word.lemma) in leads[r] for r in others) / len(others)
                scores[number, path] += agreement * share
        return replace(program, salience=replace(program.salience, scores=scores))


def sample_reports(event: str = "ferry-fire") -> list[str]:
    """Three model-written reports of an invented event."""
    events = {folder.name: folder for folder in sorted((storage.bundled("data") / "reports").iterdir())}
    return [file.read_text("utf-8") for file in sorted(events[one_of("event", event, events)].glob("*.txt"))]


def load() -> Model:
    """The model called "reports". Nothing in it is learned from several reports."""
    return Reporter.of(load_model("headline").with_scorer(each_report), name="reports")
