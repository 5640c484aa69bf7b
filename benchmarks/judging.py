"""Blind judging of titles: is each one grammatical, and does it say only what its article says?

python benchmarks/judging.py sheet STUDY SHEET.txt      write a sheet with the systems mixed and unnamed
python benchmarks/judging.py store STUDY ANSWERS.txt    keep the judge's answers in benchmarks/judgements/
python benchmarks/judging.py score STUDY                count the labels of today's titles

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

import qgkit
from qgkit.models.keywords import topic_keywords
from qgkit.syntax import Document

# The corpus, its split, how many articles are drawn, and the systems. A "-rest" study has those not drawn.
STUDIES = {
    "headlines-dev": ("wikinews", "dev", 100, ("headline", "headline-2010", "topiary")),
    "headlines-test": ("wikinews", "test", 100, ("headline", "headline-2010", "topiary")),
    "headlines-rest": ("wikinews", "test", 100, ("headline", "headline-2010", "topiary")),
    "headlines-bbc": ("bbc-captions", "test", 100, ("headline", "headline-2010", "topiary")),
    "captions-test": ("bbc-captions", "test", 50, ("caption", "caption-2010", "feng-lapata")),
}
FOLDER = Path(__file__).parent / "judgements"
INSTRUCTIONS = """\
Judge each numbered title against its article. Write one line for each: its number, G or g, F or f.

G  It is grammatical as a {kind}.{allowance}
g  It is not: a missing argument, a dangling word, a wrong verb form, a fragment or word salad.
F  It says nothing that the article does not. Leaving things out is fine, and so is being dull.
f  It states or clearly implies something that the article does not support: a wrong actor, place or number,
   a lost negation, hedge or condition, or one party's contested claim given as fact.

For example: 12 G f
"""
HEADLINESE = " Dropped articles and auxiliaries, the present tense and a comma for 'and' are fine."


def titles(study: str) -> Iterator[tuple[Document, list[tuple[str, str]]]]:
    """A seeded sample of articles, each with its (system, title) pairs in a seeded order."""
    corpus, split, size, systems = STUDIES[study]
    rng = random.Random(0)
    articles = qgkit.load_corpus(corpus, split=split)
    drawn = rng.sample(articles, size)
    for article in [a for a in articles if a not in drawn] if study.endswith("-rest") else drawn:
        doc = article.parse()
        options = {"keywords": topic_keywords(doc)} if study.startswith("captions") else {}
        yield (
            doc,
            [
                (name, qgkit.load_model(name).generate(doc, **options).text)
                for name in rng.sample(systems, len(systems))
            ],
        )


def digest(title: str) -> str:
    return hashlib.sha256(title.encode()).hexdigest()[:10]


def sheet(study: str, path: Path) -> None:
    headlines = study.startswith("headlines")
    parts = [
        INSTRUCTIONS.format(kind="headline" if headlines else "caption", allowance=HEADLINESE * headlines)
    ]
    labels, rows = read_labels(study), []
    for doc, written in titles(study):
        keys = [(doc.name, system, digest(text)) for system, text in written]
        if any(key not in labels for key in keys):
            parts.append("=== ARTICLE\n" + doc.text.replace("\n\n", "\n"))
            parts += [f"TITLE {n}: {text}" for n, (_, text) in enumerate(written, start=len(rows) + 1)]
        rows += [[*key, *labels.get(key, ["", ""])] for key in keys]
    path.write_text("\n".join(parts) + "\n", encoding="utf-8")
    write_rows(study, rows)


def store(study: str, path: Path) -> None:
    lines = [line.split()[:3] for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    answers = {int(n): [str(int(grammar == "G")), str(int(faith == "F"))] for n, grammar, faith in lines}
    rows = enumerate(read_rows(study), start=1)
    write_rows(study, [row if row[3] else row[:3] + answers[number] for number, row in rows])


def score(study: str) -> None:
    labels = read_labels(study)
    current = [(doc.name, system, digest(text)) for doc, written in titles(study) for system, text in written]
    print("| System | Judged | Grammatical | Faithful |\n|---|---|---|---|")
    for system in STUDIES[study][3]:
        judged = [labels[key] for key in current if key[1] == system and key in labels]
        print(
            f"| `{system}` | {len(judged)} | {sum(g == '1' for g, _ in judged)} "
            f"| {sum(f == '1' for _, f in judged)} |"
        )
    if changed := sum(key not in labels for key in current):
        print(f"\n{changed} titles have changed since they were judged, and are not counted.")


def read_rows(study: str) -> list[list[str]]:
    with open(FOLDER / f"{study}.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def read_labels(study: str) -> dict[tuple[str, ...], list[str]]:
    return {tuple(row[:3]): row[3:] for row in read_rows(study) if row[3]}


def write_rows(study: str, rows: list[list[str]]) -> None:
    with open(FOLDER / f"{study}.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [("article", "system", "title", "grammatical", "faithful"), *rows]
        )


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
