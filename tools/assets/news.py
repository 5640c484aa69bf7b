"""The training data of the default models, and which part of it each learner sees.

Three outlets are held out of all training. The word scorer learns from articles that the reader has not seen,
or it would trust the reader too much.
"""

from __future__ import annotations

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from qgkit import Document, QGError, Tree, load_corpus, parse
from qgkit.corpora import Article
from qgkit.syntax import HEAD, Word

LABELS = Path(__file__).parents[1] / "labels"
HELD_OUT = ("Reuters", "CBN", "New York Post")
OPENING = 135  # words
FOR_SCORER = 1200  # of the labelled articles
TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\w+(?=n['’]t\b)|n['’]t\b|['’]s\b|\d[\d.,]*\d|\w+|\S")


class Judged(NamedTuple):
    """One shortening of a sentence, as a headline or as a full sentence."""

    sentence: int
    full_sentence: bool
    cuts: dict[int, bool]  # the head of each phrase that it lost, and whether that spoiled it


class Labelled(NamedTuple):
    """An article's opening, with the editor's headline and a model-written one, if it allows one."""

    doc: Document
    editor: Tree
    written: Tree | None
    topics: tuple[Tree, ...] | None = None  # None where nobody was asked
    judged: tuple[Judged, ...] = ()


def unparsed(text: str) -> Tree:
    """The words of a line as a flat tree. Matching words needs no parse."""
    words = [
        Word(t, i, "XX", t, 0 if i else None, "dep")
        for i, t in enumerate(TOKEN.findall(text.replace("’", "'")))
    ]
    return Tree("X", "root", tuple(Tree("XX", "dep" if w.index else HEAD, (), w) for w in words))


def for_training() -> Iterator[Article]:
    """The train split, less the held-out outlets and the dev and test articles of the highlights task."""
    for article in load_corpus("news", split="train"):
        part = int(hashlib.sha256(article.id.encode()).hexdigest(), 16) % 10
        if article.source not in HELD_OUT and not (
            article.text.startswith("Story highlights") and part in (3, 4)
        ):
            yield article


@cache
def labels() -> dict[str, dict[str, Any]]:
    """The row of each labelled article. tools/labels/README.md has the fields."""
    rows = map(json.loads, gzip.decompress((LABELS / "headlines.jsonl.gz").read_bytes()).splitlines())
    return {row["id"]: row for row in rows}


def opening(article: Article) -> Document:
    """The parse of an article's first paragraphs."""
    paragraphs = article.text.split("\n\n")
    before = accumulate((len(paragraph.split()) for paragraph in paragraphs), initial=0)
    doc = parse("\n\n".join(p for p, n in zip(paragraphs, before, strict=False) if n < OPENING))
    return replace(doc, name=article.id)


def checksum(sentence: Tree) -> int:
    """What shows that a sentence still has the tokens that its cuts were numbered by."""
    return zlib.crc32(" ".join(word.text for word in sentence.words).encode())


def labelled() -> list[Labelled]:
    """Every labelled article. The parse cache makes this resumable."""
    articles, found = {article.id: article for article in for_training()}, []
    for name, row in tqdm(labels().items(), "Parsing", mininterval=10):
        with suppress(QGError, KeyError):
            found.append(_with_labels(articles[name], row))
    return found


def _with_labels(article: Article, row: dict[str, Any]) -> Labelled:
    words, doc = TOKEN.findall(article.text), opening(article)

    def spelled(parts: list[int | str]) -> Tree:
        return unparsed(" ".join(words[part] if isinstance(part, int) else part for part in parts))

    numbers = {checksum(tree): number for number, tree in enumerate(doc.sentences)}
    judged = tuple(
        Judged(numbers[each["sentence"]], each["full"], dict(each["cuts"]))
        for each in row.get("judged", ())
        if each["sentence"] in numbers
    )
    topics = tuple(map(spelled, row["topics"])) if "topics" in row else None
    return Labelled(
        doc, unparsed(article.title), spelled(row["title"]) if row["title"] else None, topics, judged
    )


def with_titles(articles: Iterable[Article]) -> list[Labelled]:
    """The openings of articles whose editor's headline has to serve as both."""
    return [Labelled(opening(a), unparsed(a.title), unparsed(a.title)) for a in tqdm(articles, "Parsing")]
