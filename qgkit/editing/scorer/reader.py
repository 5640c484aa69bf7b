"""A small language model that reads the top of a page, and marks what a headline would take from it.

It is sentence-transformers/all-MiniLM-L6-v2, trained further on news pages (`tools/assets/reader.py`), and
run in NumPy. The word scorer uses its answers as named features.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from qgkit import storage
from qgkit.learning import bert
from qgkit.syntax import Document

SHIPPED = storage.ASSETS / "reader.npz"
WINDOW = 176  # word pieces: about 140 words

Position = tuple[int, int]  # a sentence's number, and a word's index in it


class Reading(NamedTuple):
    """Three chances for one word, and its terms in two sums of log odds."""

    in_headline: float  # an editor's headline has it
    kept: float  # a headline made of this word's sentence keeps it
    carries_news: float  # it is the verb of the main news; over the page, these add up to 1
    topic: Sequence[float] = ()  # that a phrase names the story's topic: as its first word, and as its last
    harm: Sequence[float] = ()  # that a cut spoils the sentence: as each of `Phrase.corners`


@lru_cache(maxsize=8)
def read(doc: Document) -> dict[Position, Reading]:
    """The reading of each word within the window. Where reports are joined, each has a window."""
    vocabulary, weights = bert.load(SHIPPED)
    found: dict[Position, Reading] = {}
    for _, numbers in groupby(range(len(doc.sentences)), doc.start):
        ids, starts = encode(doc, list(numbers), vocabulary)
        logits = bert.forward(np.array(ids), weights)[list(starts.values())].astype(float)
        logits[:, :2] = 1 / (1 + np.exp(-logits[:, :2]))
        logits[:, 2] = np.exp(logits[:, 2] - np.logaddexp.reduce(logits[:, 2]))
        for position, row in zip(starts, logits.tolist(), strict=True):
            found[position] = Reading(row[0], row[1], row[2], row[3:5], row[5:])
    return found


def encode(
    doc: Document, numbers: Sequence[int], vocabulary: bert.Vocabulary
) -> tuple[list[int], dict[Position, int]]:
    """These sentences as word pieces, with a mark after each paragraph, and where each word starts."""
    ids, starts = [vocabulary["[CLS]"]], dict[Position, int]()
    for number in numbers:
        if starts and doc.paragraphs[number] != doc.paragraphs[number - 1]:
            ids.append(vocabulary["[SEP]"])
        for word in doc.sentences[number].words:
            found = bert.pieces(word.text, vocabulary)
            if len(ids) + len(found) >= WINDOW:
                return [*ids, vocabulary["[SEP]"]], starts
            starts[number, word.index] = len(ids)
            ids += found
    return [*ids, vocabulary["[SEP]"]], starts
