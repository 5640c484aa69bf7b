"""The CNN articles of the news corpus that open with their editors' highlights, and a model of those."""

from __future__ import annotations

import hashlib
import re
from itertools import takewhile

from tqdm import tqdm

from qgkit import load_corpus, storage
from qgkit.corpora import Article
from qgkit.grammar.grammar import Example
from qgkit.models import Model
from qgkit.models.tasks import highlights
from tools.assets.news import unparsed

MARK = "Story highlights"
STOP = re.compile(r"""((?<!\b[A-Z])\.|[:?!])["'”’)]*$""")


def articles(split: str) -> list[Article]:
    """Each article with its highlights as `references`, and taken out of its text."""
    found = []
    for article in load_corpus("news", split="train"):
        part = int(hashlib.sha256(article.id.encode()).hexdigest(), 16) % 10
        if article.text.startswith(MARK) and {3: "dev", 4: "test"}.get(part, "train") == split:
            paragraphs = article.text.removeprefix(MARK).strip().split("\n\n")
            short = takewhile(lambda paragraph: len(paragraph.split()) <= 25, paragraphs[:5])
            count = max((n for n, paragraph in enumerate(short, 1) if not STOP.search(paragraph)), default=0)
            if count > 1:
                text = "\n\n".join(paragraphs[count:])
                found.append(Article(text, article.id, references=tuple(paragraphs[:count])))
    return found


def build() -> None:
    """Learn the edits and the scorer. Matching a highlight to its sentence needs no parse of it."""
    examples: list[Example] = [
        (article.parse(), [*map(unparsed, article.references)])
        for article in tqdm(articles("train"), "Parsing")
    ]
    recipe = highlights.RECIPE
    credit = f"{len(examples)} CNN articles of the news corpus (collected by Baly et al. 2020)"
    model = Model(recipe.name, recipe.grammar(examples), recipe.scorer(examples), recipe.defaults, credit)
    model.save(storage.ASSETS / "highlights.json.gz")
