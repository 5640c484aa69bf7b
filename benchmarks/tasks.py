"""Highlights, compression and several reports, each beside its baseline. docs/results.md has the method.

python -m benchmarks.tasks [highlights] [compress] [reports] [--split dev]    ROUGE, with intervals
python -m benchmarks.tasks --sheet SHEET.txt      the same, and a sheet with the systems mixed and unnamed
python -m benchmarks.tasks --store ANSWERS.txt    keep a judge's answers in benchmarks/judgements/tasks.csv
python -m benchmarks.tasks --score                count the stored labels
"""

from __future__ import annotations

import argparse
import hashlib
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
from scipy.stats import binomtest
from sklearn.feature_extraction.text import TfidfVectorizer

import qgkit
from qgkit.corpora import Article
from qgkit.editing.oracle import key
from qgkit.evaluation import System, evaluate
from qgkit.models.tasks.reports import Reports
from qgkit.salience import Salience
from qgkit.syntax import Document
from qgkit.syntax.lexicon import STOP_WORDS
from qgkit.syntax.punctuation import has_stop
from tools.assets import highlights, news

RATES = (0.4, 0.5, 0.6, 0.7)
SAME_EVENT, SAME_TEXT = 0.3, 0.7  # the cosine of two openings
LONGEST_LEAD = 50  # words. A longer one is a sentence with a page's links run into it.
EVENTS = JUDGED = 50
LABELS = Path(__file__).parent / "judgements" / "tasks.csv"
INSTRUCTIONS = """\
Judge each numbered line against the source above it. Write one line for each: its number, G or g, F or f.

G  It is well-formed and complete English. A HEADLINE may drop its articles and use the present tense;
   a HIGHLIGHT or a COMPRESSION is a full sentence.
g  It is not: a missing argument, a wrong verb form or a stranded word.
F  It says nothing that the source contradicts or would not support, and does not mislead by what it omits.
f  It does.

For example: 12 G f
"""


def stories(split: str) -> list[Article]:
    """The articles with highlights, and those as one reference."""
    found = highlights.articles(split)
    return [replace(article, title=". ".join(article.references), references=()) for article in found]


def content(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b|\.", "", text.lower()))
    return {key(word) for word in words if word not in STOP_WORDS}


def alone(article: Article, doc: Document, number: int) -> Article:
    tree = doc.sentences[number]
    return Article(tree.text, article.id, article.title, parsed=Document((tree,), (0,), doc.parser))


def unseen(split: str) -> list[Article]:
    """A split of the news corpus. To test are added the outlets that no model was trained on."""
    train = qgkit.load_corpus("news", split="train") if split == "test" else ()
    return [*qgkit.load_corpus("news", split=split), *(a for a in train if a.source in news.HELD_OUT)]


def leads(split: str) -> Iterator[Article]:
    """Leads that hold all their headline's content words, and are half as long again."""
    for article in unseen(split):
        wanted = content(article.title)
        if len(wanted) >= 3 and wanted <= content(" ".join(article.text.split()[: news.OPENING])):
            with suppress(qgkit.QGError):
                doc = news.opening(article)
                number = next((n for n, tree in enumerate(doc.sentences) if has_stop(tree.text)), 0)
                lead = doc.sentences[number].text
                if (
                    wanted <= content(lead)
                    and 1.5 * len(article.title.split()) <= len(lead.split()) <= LONGEST_LEAD
                ):
                    yield alone(article, doc, number)


def events(split: str) -> Iterator[Article]:
    """The headline of one article, with three reports of its event from three other outlets."""
    articles = qgkit.load_corpus("news", split="all")
    numbers = {article.id: n for n, article in enumerate(articles)}
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    vectors = vectorizer.fit_transform(" ".join(a.text.split()[: news.OPENING]) for a in articles)
    for anchor in (numbers[article.id] for article in unseen(split)):
        cosines = vectors @ vectors[anchor].toarray().ravel()
        others: dict[str, Article] = {}
        for n in (-cosines).argsort(kind="stable")[:20]:
            if SAME_EVENT <= cosines[n] <= SAME_TEXT and articles[n].source != articles[anchor].source:
                others.setdefault(articles[n].source, articles[n])
        if len(others) >= 3:
            with suppress(qgkit.QGError):
                doc = Reports.of(map(news.opening, [*others.values()][:3]))
                yield Article(doc.text, articles[anchor].id, articles[anchor].title, parsed=doc)


def first_sentences(doc: Document, words: int) -> list[str]:
    """The first `words` words, a sentence at a time. They skip labels and page clutter."""
    found = []
    for tree in [tree for tree in doc.sentences if has_stop(tree.text)] or doc.sentences:
        if taken := tree.text.split()[:words]:
            found.append(" ".join(taken))
            words -= len(taken)
    return found


def beside_first_words(write: Callable[[Document], Any], name: str) -> dict[str, Any]:
    """A system, and the text's first words at whatever length it wrote."""
    written = cache(write)
    return {
        "first words": lambda doc: " ".join(first_sentences(doc, len(written(doc).text.split()))),
        name: written,
    }


def oracles(written: Callable[[Document], Any], pairs: list[Article]) -> dict[str, Any]:
    """Two systems that see the headline, and write as many words as `written` does."""
    titles = {pair.parse().text: {*map(key, re.findall(r"\w+", pair.title))} for pair in pairs}

    def gains(doc: Document, words: list[str]) -> list[int]:
        keys = [{*map(key, re.findall(r"\w+", word))} & titles[doc.text] for word in words]
        return [len(own.difference(*keys[:n])) for n, own in enumerate(keys)]

    def any_words(doc: Document) -> str:
        words = doc.text.split()
        ranked = sorted(zip(gains(doc, words), words, strict=True), reverse=True)
        return " ".join(word for _, word in ranked[: len(written(doc).text.split())])

    def same_forest(doc: Document) -> Any:
        title, tree = written(doc), doc.sentences[0]
        gain, length = gains(doc, [word.text for word in tree.words]), title.solution.length
        places = title.solution.task.salience.scores
        salience = Salience(doc, {place: gain[tree[place[1]].head.index] for place in places})
        return qgkit.compress(doc, salience=salience, lam=0.01, min_length=length, max_length=length)

    return {"oracle, any words": any_words, "oracle, same forest": same_forest}


def one_report(doc: Reports) -> qgkit.ilp.Title:
    """The default model's headline for one of the reports, drawn at random."""
    return qgkit.headline(random.Random(doc.name).choice(doc.reports))


def tables(task: str, split: str) -> Iterator[tuple[dict[str, Any], list[Article]]]:
    """The systems and articles of each of a task's tables. The first system is the baseline."""
    if task == "highlights":
        yield beside_first_words(qgkit.highlights, "highlights"), stories(split)
    elif task == "compress":
        pairs = list(leads(split))
        for rate in RATES:
            systems = beside_first_words(partial(qgkit.compress, rate=rate), name := f"compress:rate={rate}")
            yield {"first words": systems["first words"], **oracles(systems[name], pairs), **systems}, pairs
    else:
        plain, together = System("reports", agreement=0), cache(qgkit.load_model("reports").generate)
        systems = {"one report": cache(one_report), plain.label: plain, "reports": together}
        yield systems, list(islice(events(split), EVENTS))


def to_judge(task: str, systems: dict[str, Any], articles: list[Article]) -> Iterator[tuple[str, Any]]:
    """The lines of a sheet: a source, then two outputs in a seeded order, each with its row of labels."""
    rng, baseline, *_, own = random.Random(0), *systems
    kind = {"highlights": "HIGHLIGHT", "compress": "COMPRESSION", "reports": "HEADLINE"}[task]
    for article in rng.sample(articles, min(JUDGED, len(articles))):
        doc = replace(article.parse(), title="")  # as in `evaluate`: the title is the answer
        outputs = {name: systems[name](doc) for name in rng.sample([baseline, own], 2)}
        if task == "highlights":
            opening = first_sentences(doc, len(outputs[baseline].split()))
            outputs |= {baseline: rng.choice(opening), own: rng.choice(outputs[own])}
        yield "\n=== SOURCE\n" + "\n\n".join(sources(doc, [*outputs.values()])) + "\n--", None
        for name, output in outputs.items():
            digest = hashlib.sha256(str(output).encode()).hexdigest()[:10]
            yield f"{kind}: {output}", (task, article.id, name, digest)


def sources(doc: Document, outputs: list[Any]) -> Iterator[str]:
    """The text, or each report, as far as the last sentence that an output draws on."""
    titles = [output for output in outputs if not isinstance(output, str)]
    used = [title.doc.sentences[c.node.sentence].text for title in titles for c in title.solution.clauses]
    used += [output for output in outputs if isinstance(output, str)]
    for part in getattr(doc, "reports", [doc]):
        texts = [" ".join(tree.text.split()) for tree in part.sentences]
        starts = tuple(" ".join(text.split()) for text in used)
        if found := [number for number, text in enumerate(texts) if text.startswith(starts)]:
            yield " ".join(texts[: max(found) + 1])


def write_sheet(path: Path, items: list[tuple[str, Any]]) -> None:
    rows, sheet = [], [INSTRUCTIONS]
    for text, row in items:
        rows += [row] if row else []
        sheet.append(f"{len(rows)} {text}" if row else text)
    path.write_text("\n".join(sheet) + "\n", encoding="utf-8")
    pd.DataFrame(rows, columns=["task", "article", "system", "text"]).to_csv(LABELS, index=False)


def store(path: Path) -> None:
    labels = pd.read_csv(LABELS, dtype=str)
    answers = {int(n): marks for n, *marks in map(str.split, path.read_text("utf-8").strip().splitlines())}
    for place, question in enumerate(("grammatical", "faithful")):
        labels[question] = [int(answers[n + 1][place].isupper()) for n in labels.index]
    labels.to_csv(LABELS, index=False)


def score() -> None:
    """The intervals are Wilson's, at 95%."""
    labels = pd.read_csv(LABELS)
    if "faithful" not in labels:
        raise SystemExit("The sheet has no answers yet. Give a judge's with --store ANSWERS.txt.")
    print("| Task | System | Judged | Grammatical | Faithful |\n|---|---|---|---|---|")
    for (task, system), rows in labels.groupby(["task", "system"]):
        cells = []
        for passed in (rows.grammatical.sum(), rows.faithful.sum()):
            low, high = binomtest(passed, len(rows)).proportion_ci(method="wilson")
            cells.append(f"{passed} [{low * len(rows):.0f}, {high * len(rows):.0f}]")
        print(f"| {task} | `{system}` | {len(rows)} | {' | '.join(cells)} |")


def measure(tasks: list[str], split: str, sheet: Path | None) -> None:
    items: list[tuple[str, Any]] = []
    for task in tasks:
        for systems, articles in tables(task, split):
            results = evaluate(systems, articles, n_jobs=1)
            print(
                f"{task}: {len(articles)} articles\n{results.to_markdown(against=next(iter(systems)))}\n",
                flush=True,
            )
            if sheet and (task != "compress" or "compress:rate=0.6" in systems):
                items += to_judge(task, systems, articles)
    if sheet:
        write_sheet(sheet, items)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", nargs="*", default=["highlights", "compress", "reports"])
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--sheet", type=Path)
    parser.add_argument("--store", type=Path)
    parser.add_argument("--score", action="store_true")
    args = parser.parse_args()
    if args.store:
        store(args.store)
    if args.store or args.score:
        score()
    else:
        measure(args.tasks, args.split, args.sheet)
