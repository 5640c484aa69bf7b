"""The default models' salience: each word's chance of being in the title, less a price for its space.

Only words are scored. Summing a score over every phrase, as the paper does, rewards deep trees. Where the
scorer also scores clauses (`news.py`), a word has two chances: that a title made of its sentence keeps it,
and that an editor who writes freely would use it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isfinite
from statistics import fmean, geometric_mean
from typing import Any

import numpy as np

from qgkit.editing.oracle import key, source_of
from qgkit.editing.scorer.news import learn_news, log_chances
from qgkit.editing.scorer.reader import read
from qgkit.editing.scorer.word_features import UNREAD, Described, describe_words
from qgkit.errors import QGError
from qgkit.grammar.grammar import Example
from qgkit.learning.boosting import Trees
from qgkit.learning.logistic import Logistic
from qgkit.plugins import Plugin
from qgkit.readonly import ReadOnly
from qgkit.salience.scores import Place, Salience
from qgkit.salience.tfidf import Frequencies, term_counts
from qgkit.syntax import Document, Tree
from qgkit.syntax.lexicon import is_content, stem

FOLDS = 5
PRIOR_WEIGHT = 8  # a class's rate starts as if from this many average words
EDITOR_WEIGHT = 6.0  # of the chance that an editor uses a word, against the chance that it is kept
ANY_WORD = 0.07  # that chance for a function word, or one beyond the reader

Rates = Mapping[str, Mapping[str, float]]  # for each kind of class, how far each class is above the average


@dataclass(frozen=True, eq=False, repr=False)
class WordScorer:
    """Boosted trees over a word's counts, position and syntax."""

    trees: Trees
    names: tuple[str, ...]  # the trees' numeric features; one for each kind of class in `rates` follows them
    rates: Rates
    frequencies: Frequencies
    price: float  # a word must be this likely to pay for its place
    title_overlap: bool = False
    plugins: tuple[Plugin, ...] = ()  # features of the user's own
    news: Logistic | None = None  # which clause carries the news
    news_weight: float = 0.0  # of the logarithm of that chance, against the words' salience

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "rates", ReadOnly({kind: ReadOnly(table) for kind, table in self.rates.items()})
        )

    @staticmethod
    def learn(
        examples: Sequence[Example],
        *,
        price: float,
        title_overlap: bool = False,
        news_weight: float = 0.0,
        sentences: int = 25,
        extra: Sequence[Plugin] = (),
    ) -> WordScorer:
        """Learn from each title's own sentence if clauses are scored, else from the first `sentences`."""
        frequencies = Frequencies.learn(doc for doc, _ in examples)
        describe = partial(describe_words, title_overlap=title_overlap, counts=not news_weight, extra=extra)
        found: list[Described] = []
        targets: list[float] = []
        folds: list[int] = []
        for number, (doc, titles) in enumerate(examples):
            chosen = [source_of(doc, titles[0]).sentence] if news_weight else range(sentences)
            described = list(describe(doc, frequencies.without(doc), sentences=chosen))
            if news_weight and number % 3 == 0:  # once more as if late in the page, beyond the reader
                described += map(_unread, described[:])
            found += described
            targets += (_kept if news_weight else _mentioned)(doc, described, titles)
            folds += [number % FOLDS] * len(described)
        y, fold = np.array(targets), np.array(folds)
        if not y.any():
            raise QGError(
                "No title shares a word with its article, so there is nothing to learn. Check the corpus."
            )
        names, weights = tuple(found[0].numbers), np.ones(len(y))
        # A word's class rates come from the other folds, or the trees would learn to trust them too much.
        rates = [_rates(found, y, weights * (fold != held_out)) for held_out in range(FOLDS)]
        x = np.array(
            [_row(word, names, rates[held_out]) for word, held_out in zip(found, folds, strict=True)]
        )
        scorer = WordScorer(
            Trees.fit(x, y), names, _rates(found, y, weights), frequencies, price, title_overlap, tuple(extra)
        )
        return replace(scorer, news=learn_news(examples), news_weight=news_weight) if news_weight else scorer

    def _rows(self, doc: Document) -> dict[Place, list[float]]:
        described = describe_words(
            doc, self.frequencies, title_overlap=self.title_overlap, counts=not self.news, extra=self.plugins
        )
        return {word.place: _row(word, self.names, self.rates) for word in described}

    def score(self, doc: Document) -> Salience:
        """The salience of each word, and of each clause as the carrier of the news."""
        rows = self._rows(doc)
        scores = self.trees.predict(np.array(list(rows.values()))) - self.price if rows else np.empty(0)
        scores += _from_editors(doc, rows) if self.news else 0
        chances = log_chances(doc, self.news) if self.news else {}
        news = {verb: self.news_weight * chance for verb, chance in chances.items()}
        return Salience(doc, dict(zip(rows, scores.tolist(), strict=True)), self, news)

    def explain(self, doc: Document, place: Place) -> list[tuple[str, float]]:
        """How far each feature moves one word's score from the average word's."""
        if (row := self._rows(doc).get(place)) is None:
            return []
        average, moved = self.trees.contributions(np.array(row))
        labels = [f"{name} = {value:.3g}" for name, value in zip(self.names, row, strict=False)]
        return [
            ("average word", average),
            ("price of a word", -self.price),
            *([("an editor would use it", _from_editors(doc, [place])[0])] if self.news else []),
            *zip([*labels, *self.rates], moved.tolist(), strict=True),
        ]

    def to_json(self) -> dict[str, Any]:
        """The scorer as plain lists and numbers."""
        plain = {k: getattr(self, k) for k in ("names", "rates", "price", "title_overlap", "news_weight")}
        parts = {name: getattr(self, name) for name in ("trees", "frequencies", "news")}
        return {"kind": "words", **plain, **{name: part.to_json() for name, part in parts.items() if part}}

    @staticmethod
    def from_json(data: dict[str, Any]) -> WordScorer:
        """The inverse of `to_json`."""
        names, price = tuple(map(str, data["names"])), float(data["price"])
        rates = {
            str(kind): {str(c): float(rate) for c, rate in table.items()}
            for kind, table in data["rates"].items()
        }
        news, news_weight = data.get("news"), float(data.get("news_weight", 0.0))  # format 1 has neither
        if not all(isfinite(number) and abs(number) < 1e3 for number in (price, news_weight)):
            raise ValueError("the price and the weight are finite")
        trees = Trees.from_json(data["trees"], len(names) + len(rates))
        frequencies, overlap = Frequencies.from_json(data["frequencies"]), bool(data["title_overlap"])
        scorer = WordScorer(trees, names, rates, frequencies, price, overlap)
        return replace(scorer, news=Logistic.from_json(news), news_weight=news_weight) if news else scorer

    def __repr__(self) -> str:
        return f"WordScorer({len(self.trees.roots)} trees over {len(self.names) + len(self.rates)} features)"


def _from_editors(doc: Document, places: Iterable[Place]) -> list[float]:
    """The reader's mean answer for each word's stem, raised if the article repeats it more than others."""
    answers, counts = defaultdict(list), term_counts(doc)
    for (number, index), reading in read(doc).items():
        if is_content(word := doc.sentences[number].words[index]):
            answers[stem(word.text)].append(reading.in_headline)
    usual, chances = geometric_mean([counts[term] for term in answers] or [1]), dict[str, float]()
    for term, own in answers.items():  # a logistic regression, fitted on the dev split of `news`
        odds = 0.55 * (fmean(own) / (1 - fmean(own))) ** 0.85 * (counts[term] / usual) ** 0.6
        chances[term] = odds / (1 + odds)
    words = (doc.sentences[number][path].head for number, path in places)
    return [EDITOR_WEIGHT * chances.get(stem(w.text) if is_content(w) else "", ANY_WORD) for w in words]


def _row(word: Described, names: Sequence[str], rates: Rates) -> list[float]:
    numbers = [word.numbers.get(name, 0.0) for name in names]
    return numbers + [table.get(word.classes.get(kind, ""), 0.0) for kind, table in rates.items()]


def _unread(word: Described) -> Described:
    return replace(
        word, numbers={n: UNREAD.kept if n.startswith("reader:") else v for n, v in word.numbers.items()}
    )


def _kept(doc: Document, described: Sequence[Described], titles: Sequence[Tree]) -> list[float]:
    """1 for a word that the first title keeps, else 0."""
    kept = source_of(doc, titles[0]).kept
    return [float(word.phrase.head.index in kept) for word in described]


def _mentioned(_: Document, described: Sequence[Described], titles: Sequence[Tree]) -> list[float]:
    """The share of the titles that have each word. A sentence's second "the" needs a title with two."""
    wanted, targets = [Counter(key(word.text) for word in title.words) for title in titles], []
    seen: Counter[tuple[int, str]] = Counter()
    for number, term in ((word.place[0], key(word.phrase.word)) for word in described):
        seen[number, term] += 1
        targets.append(sum(counts[term] >= seen[number, term] for counts in wanted) / len(wanted))
    return targets


def _rates(found: Sequence[Described], y: np.ndarray, weights: np.ndarray) -> Rates:
    """For each class, how much more often its words reach the title than others of their sentence number."""
    numbers = np.array([min(word.place[0], 3) for word in found])
    means = np.bincount(numbers, y * weights) / np.maximum(np.bincount(numbers, weights), 1)
    rates: dict[str, dict[str, float]] = {}
    for kind in found[0].classes:
        excess: dict[str, float] = defaultdict(float)
        seen: dict[str, float] = defaultdict(float)
        for word, value, weight in zip(found, (y - means[numbers]).tolist(), weights.tolist(), strict=True):
            excess[word.classes[kind]] += weight * value
            seen[word.classes[kind]] += weight
        rates[kind] = {c: round(excess[c] / (n + PRIOR_WEIGHT), 4) for c, n in sorted(seen.items()) if n >= 5}
    return rates
