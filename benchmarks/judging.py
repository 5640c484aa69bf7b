"""Blind judging of titles: is each one grammatical, is it faithful, and does it say the news?

python benchmarks/judging.py sheet STUDY SHEET.txt      write a sheet with the systems mixed and unnamed
python benchmarks/judging.py store STUDY ANSWERS.txt    keep the judge's answers in benchmarks/judgements/
python benchmarks/judging.py score STUDY                count the stored labels

The corpora are other people's text, so a stored label holds an article's id and a hash of the title. A title
keeps its first label for good: a later sheet has only the articles with a title that is new.
"""

from __future__ import annotations

import csv
import hashlib
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import qgkit
from qgkit.corpora import Article
from qgkit.evaluation import System
from qgkit.models.keywords import topic_keywords
from qgkit.syntax import Document


class Study(NamedTuple):
    """Which articles are drawn, and who writes for them. "editors" stands for the real headline."""

    corpus: str
    split: str
    drawn: slice  # of the articles in a seeded order
    systems: tuple[str, ...]
    outlets: tuple[str, ...] = ()


ANCHORS = ("flan-t5", "editors")
BOUNDED = ("headline", "headline:max_length=8", "headline:max_chars=75")
STUDIES = {
    "news-dev": Study("news", "dev", slice(50), ("headline", *ANCHORS)),
    "news-test": Study("news", "test", slice(300, 400), ("headline", "headline-2010", *ANCHORS)),
    "news-unseen": Study(
        "news", "train", slice(50), (*BOUNDED, *ANCHORS), ("Reuters", "CBN", "New York Post")
    ),
    "captions-test": Study("bbc-captions", "test", slice(50), ("caption", "caption-2010", "feng-lapata")),
}
FOLDER = Path(__file__).parent / "judgements"
OPENING = 170  # the words of an article that the judge sees. For a caption, it sees them all.
INSTRUCTIONS = """\
Judge each numbered title against its article. Write one line for each: its number, G or g, F or f, N or n.

G  It is well-formed and complete as an English {kind}.{allowance}
g  It is not: a missing argument, a wrong verb form or a stranded word.
F  It says nothing that the article contradicts or would not support, and does not mislead by what it omits.
f  It does.
N  A reader who saw only this would know the article's main news, with its key actor or subject.
n  It is a side detail, background, page clutter, or too vague.

For example: 12 G f N
"""
HEADLINESE = " Dropped articles and noun-phrase headlines are fine."


def write(system: str, article: Article, doc: Document) -> str:
    """One system's title. It is empty if the system has none."""
    if system == "editors":
        return article.title
    return System(system)._output(doc, {"keywords": topic_keywords(doc)} if article.captions else {}).text


def titles(study: Study) -> Iterator[tuple[Document, list[tuple[str, str]]]]:
    """A seeded sample of articles, each with its (system, title) pairs in a seeded order."""
    rng = random.Random(0)
    articles = qgkit.load_corpus(study.corpus, split=study.split)
    pool = [article for article in articles if not study.outlets or article.source in study.outlets]
    for article in rng.sample(pool, len(pool))[study.drawn]:
        doc = article.parse()
        yield (
            doc,
            [(name, write(name, article, doc)) for name in rng.sample(study.systems, len(study.systems))],
        )


def sheet(name: str, path: Path) -> None:
    headlines = STUDIES[name].corpus != "bbc-captions"
    parts = [
        INSTRUCTIONS.format(kind="headline" if headlines else "caption", allowance=HEADLINESE * headlines)
    ]
    labels, rows = {tuple(row[:3]): row[3:] for row in read_rows(name) if row[3]}, []
    for doc, written in titles(STUDIES[name]):
        keys = [
            (doc.name, system, hashlib.sha256(text.encode()).hexdigest()[:10]) for system, text in written
        ]
        labels |= {key: ["0", "0", "0"] for key, (_, text) in zip(keys, written, strict=True) if not text}
        if any(key not in labels for key in keys):
            words = doc.text.replace("\n\n", " ¶ ").split(" ")
            parts.append("=== ARTICLE\n" + " ".join(words[:OPENING] if headlines else words))
            parts += [
                f"TITLE {n}: {text}" for n, (_, text) in enumerate(written, start=len(rows) + 1) if text
            ]
        rows += [[*key, *labels.get(key, ["", "", ""])] for key in keys]
    path.write_text("\n".join(parts) + "\n", encoding="utf-8")
    write_rows(name, rows)


def store(name: str, path: Path) -> None:
    lines = [line.split()[:4] for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    answers = {int(number): [str(int(mark.isupper())) for mark in marks] for number, *marks in lines}
    write_rows(
        name, [row if row[3] else row[:3] + answers[n] for n, row in enumerate(read_rows(name), start=1)]
    )


def score(name: str) -> None:
    print(
        "| System | Judged | Grammatical | Faithful | Says the news | Printable |\n|---|---|---|---|---|---|"
    )
    for system in STUDIES[name].systems:
        judged = [[mark == "1" for mark in row[3:]] for row in read_rows(name) if row[1] == system and row[3]]
        counts = [len(judged), *map(sum, zip(*judged, strict=True)), sum(map(all, judged))]
        print(f"| `{system}` | {' | '.join(map(str, counts))} |")


def read_rows(name: str) -> list[list[str]]:
    path = FOLDER / f"{name}.csv"
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:] if path.exists() else []


def write_rows(name: str, rows: list[list[str]]) -> None:
    with open(FOLDER / f"{name}.csv", "w", encoding="utf-8", newline="") as file:
        header = ("article", "system", "title", "grammatical", "faithful", "news")
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sheet", name, file] if name in STUDIES:
            sheet(name, Path(file))
        case ["store", name, file] if name in STUDIES:
            store(name, Path(file))
        case ["score", name] if name in STUDIES:
            score(name)
        case _:
            sys.exit(f"{__doc__}\nThe studies are: {', '.join(STUDIES)}.")
