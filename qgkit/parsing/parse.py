"""Parse an article or a single sentence."""

from __future__ import annotations

import importlib
import os
from dataclasses import replace
from types import ModuleType

from qgkit.errors import QGError
from qgkit.parsing.cache import cached
from qgkit.parsing.cleaning import clean, clean_line
from qgkit.syntax import Document, Tree

PARSERS = ("spacy", "stanza")


def parse(text: str, *, parser: str = "spacy", cache: bool = True) -> Document:
    """Parse an article into merged trees, one for each sentence.

    >>> parse("Ferries stopped. Buses ran.").sentences[1]
    (S/root (NP/nsubj (NNS/– Buses)) (VP/– (VBD/– ran)) (./punct .))
    """
    route = _route(parser)
    cleaned = clean(_checked(text))

    def run() -> Document:
        return document_of(route.parse_paragraphs(cleaned.paragraphs), parser)

    doc = cached([parser, route.version(), cleaned.paragraphs], run) if cache else run()
    return replace(doc, title=cleaned.title, notes=cleaned.notes)


def document_of(paragraphs: list[list[Tree]], parser: str) -> Document:
    """Gather the trees of each paragraph into one article."""
    found = [(number, tree) for number, trees in enumerate(paragraphs) for tree in trees]
    return Document(tuple(tree for _, tree in found), tuple(number for number, _ in found), parser)


def parse_sentence(text: str, *, parser: str = "spacy") -> Tree:
    """Parse one sentence, phrase or headline as a single tree.

    >>> parse_sentence("the old bridge")
    (NP/root (DT/det the) (JJ/amod old) (NN/– bridge))
    """
    route = _route(parser)
    line = clean_line(_checked(text))
    if not any(c.isalnum() for c in line):
        raise QGError("The sentence has no words. Type at least one.")
    key = [parser, route.version(), "sentence", line]
    return cached(key, lambda: Document((route.parse_sentence(line),), (0,), parser)).sentences[0]


def as_document(article: str | Document, *, parser: str = "spacy") -> Document:
    """The article itself if it is already parsed; otherwise its parse."""
    return article if isinstance(article, Document) else parse(article, parser=parser)


def _route(parser: str) -> ModuleType:
    if parser not in PARSERS:
        raise QGError(f"There is no parser called {parser!r}. Choose {' or '.join(PARSERS)}.")
    return importlib.import_module(f"qgkit.parsing.{parser}_route")


def _checked(text: object) -> str:
    if isinstance(text, os.PathLike):
        raise QGError("An article is text, not a path. Read the file first, with path.read_text().")
    if not isinstance(text, str):
        raise QGError(f"An article is a string of text, not {type(text).__name__}.")
    return text
