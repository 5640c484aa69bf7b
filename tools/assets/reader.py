"""Train the reader: first on editors' headlines, then on the model-written labels."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from qgkit import Document, QGError, load_corpus
from qgkit.editing.edits.topics import runs
from qgkit.editing.oracle import key, source_of
from qgkit.editing.phrases import Phrase
from qgkit.editing.scorer import reader
from qgkit.learning import bert
from qgkit.parsing.cleaning import clean
from qgkit.surface import Spacing
from qgkit.syntax.labels import is_punctuation
from qgkit.syntax.lexicon import is_content
from tools.assets import news

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 16
# Each answer's columns in the last layer, and the weight of one target. Column 2 marks the verb of the news.
ANSWERS = {
    "in headline": ([0], 0.025),
    "kept": ([1], 0.035),
    "topic": ([3, 4], 0.035),
    "harm": ([5, 6, 7, 8], 0.25),
}
TABLE = "embeddings.word_embeddings.weight"

Starts = dict[reader.Position, int]


class Page(NamedTuple):
    """Word pieces, with targets for the reader's answers. A target is some places, and a yes or no."""

    ids: list[int]
    targets: dict[str, list[tuple[tuple[int, ...], bool]]]
    verb: int | None = None


def page(article: news.Labelled, vocabulary: bert.Vocabulary) -> Page:
    """One article's targets. A title gives none if it has too little in common with what the reader sees."""
    doc = article.doc
    ids, starts = reader.encode(doc, range(len(doc.sentences)), vocabulary)
    words = {at: doc.sentences[number].words[index] for (number, index), at in starts.items()}
    targets = {"topic": list(topic_targets(article, starts)), "harm": list(harm_targets(article, starts))}
    wanted = {key(word.text) for word in article.editor.words if is_content(word)}
    if len(wanted & {key(word.text) for word in words.values()}) >= 0.4 * len(wanted) > 0:
        targets["in headline"] = [((at,), key(w.text) in wanted) for at, w in words.items() if is_content(w)]
    source = article.written and source_of(doc, article.written)
    if not source or source.share < 0.7 or (source.sentence, source.verb) not in starts:
        return Page(ids, targets)
    targets["kept"] = [
        ((at,), index in source.kept)
        for (number, index), at in starts.items()
        if number == source.sentence and not is_punctuation(words[at])
    ]
    return Page(ids, targets, starts[source.sentence, source.verb])


def topic_targets(article: news.Labelled, starts: Starts) -> Iterator[tuple[tuple[int, ...], bool]]:
    """The first and last place of each run of words that could be a label, and whether it is one."""
    wanted = {"".join(word.text for word in topic.words).lower() for topic in article.topics or ()}
    for number, tree in enumerate(article.doc.sentences if article.topics is not None else ()):
        for run in runs(Spacing(tree)):
            if (number, run[-1].index) in starts:
                text = "".join(word.text for word in tree.words[run[0].index : run[-1].index + 1]).lower()
                yield (starts[number, run[0].index], starts[number, run[-1].index]), text in wanted


def harm_targets(article: news.Labelled, starts: Starts) -> Iterator[tuple[tuple[int, ...], bool]]:
    """The places around each judged cut, and whether it did harm."""
    for judged in (judged for judged in article.judged if judged.sentence < len(article.doc.sentences)):
        for dep in Phrase(article.doc.sentences[judged.sentence]).walk():
            corners = [(judged.sentence, index) for index in dep.corners]
            if dep.head.index in judged.cuts and all(corner in starts for corner in corners):
                yield tuple(starts[corner] for corner in corners), judged.cuts[dep.head.index]


def first_stage(vocabulary: bert.Vocabulary) -> Iterator[Page]:
    """The articles that have only an editor's headline."""
    for article in news.for_training():
        with suppress(QGError):
            if article.id not in news.labels():
                trees = tuple(map(news.unparsed, clean(article.text[:700]).paragraphs))
                doc = Document(trees, tuple(range(len(trees))), "none")
                yield page(news.Labelled(doc, news.unparsed(article.title), None), vocabulary)


def second_stage(
    articles: Sequence[news.Labelled], vocabulary: bert.Vocabulary, rng: random.Random
) -> Iterator[Page]:
    """The labelled articles. Some get clutter on top, some lose their paragraphs, and all are cut short."""
    clutter = [news.unparsed(line) for line in (news.LABELS / "clutter.txt").read_text("utf-8").splitlines()]
    for article in articles:
        doc, headlines = article.doc, [judged for judged in article.judged if not judged.full_sentence]
        source = source_of(doc, article.written or article.editor).sentence
        strays = [rng.choice(clutter), rng.choice(clutter), rng.choice(rng.choice(articles).doc.sentences)]
        top = rng.sample(strays, rng.choice([0, 0, 0, 0, 0, 1, 1, 2]))
        trees = (*top, *doc.sentences[: source + rng.choice([1, 2, 3, 3, 4, 4, 5, 8])])
        paragraphs = (*range(-len(top), 0), *doc.paragraphs) if rng.random() < 0.9 else (0,) * len(trees)
        moved = tuple(judged._replace(sentence=judged.sentence + len(top)) for judged in headlines)
        yield page(article._replace(doc=Document(trees, paragraphs, ""), judged=moved), vocabulary)
        for judged in (judged for judged in article.judged if judged.full_sentence):  # each is read alone
            alone = Document((doc.sentences[judged.sentence],), (0,), "")
            own = page(
                news.Labelled(alone, article.editor, None, None, (judged._replace(sentence=0),)), vocabulary
            )
            yield Page(own.ids, {"harm": own.targets["harm"]})


def losses(logits: Any, batch: Sequence[Page]) -> Iterator[Any]:
    """The loss of each answer. Its log odds are a sum of one column at each of a target's places."""
    for name, (columns, weight) in ANSWERS.items():
        if found := [(n, *target) for n, page in enumerate(batch) for target in page.targets.get(name, ())]:
            rows, places, answers = map(torch.tensor, zip(*found, strict=True))
            odds = logits[rows[:, None], places, torch.tensor(columns)].sum(dim=1)
            yield (
                weight
                / BATCH
                * functional.binary_cross_entropy_with_logits(odds, answers.float(), reduction="sum")
            )
    for row, own in zip(logits, batch, strict=True):
        if own.verb is not None:
            yield -0.25 / BATCH * row[: len(own.ids), 2].log_softmax(0)[own.verb]


def fit(net: Any, head: Any, epochs: Sequence[list[Page]], rate: float, rng: random.Random) -> None:
    """One pass over each list of pages, in batches of like length."""
    batches: list[list[Page]] = []
    for pages in epochs:
        pages = [page for page in pages if any(page.targets.values())]
        pages.sort(key=lambda page: len(page.ids) + 20 * rng.random())
        groups = [pages[start : start + BATCH] for start in range(0, len(pages), BATCH)]
        batches += rng.sample(groups, len(groups))
    learning = [parameter for parameter in net.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(
        [{"params": learning, "lr": rate}, {"params": head.parameters(), "lr": 2e-3}], fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda s: min((s + 1) / 20, max(1 - s / len(batches), 0.03))
    )
    for batch in (progress := tqdm(batches, "Training", mininterval=30)):
        width = max(len(page.ids) for page in batch)
        ids = torch.tensor([page.ids + [0] * (width - len(page.ids)) for page in batch])
        logits = head(net(ids, attention_mask=(ids > 0).long()).last_hidden_state)
        (loss := torch.stack(list(losses(logits, batch))).sum()).backward()
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress.set_postfix_str(f"{loss.item():.3f}", refresh=False)


def quantised(matrix: np.ndarray, levels: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers from -levels to levels, and the scale of each row."""
    scale = np.abs(matrix).max(axis=1, keepdims=True) / levels + 1e-12
    return np.round(matrix / scale).astype(np.int8), scale.astype(np.float32)


def start() -> tuple[Any, Any, dict[str, int]]:
    """The public model, with its word vectors fixed, and a new last layer."""
    torch.manual_seed(0)
    net = AutoModel.from_pretrained(
        BASE, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0, add_pooling_layer=False
    )
    net.embeddings.word_embeddings.requires_grad_(False)
    return (
        net.train(),
        torch.nn.Linear(net.config.hidden_size, 9),
        AutoTokenizer.from_pretrained(BASE).get_vocab(),
    )


def finish(
    net: Any, head: Any, vocabulary: dict[str, int], epochs: Sequence[Sequence[news.Labelled]]
) -> None:
    """The second stage, on word vectors that are already rounded as they will be stored. Then save."""
    rng = random.Random(0)
    table, scale = quantised(net.state_dict()[TABLE].numpy(), 15)
    net.state_dict()[TABLE].copy_(torch.tensor(table * scale))
    for fixed in (net.embeddings, net.encoder.layer[0]):
        fixed.requires_grad_(False)
    fit(net, head, [list(second_stage(articles, vocabulary, rng)) for articles in epochs], 2e-4, rng)
    weights = {
        name: value.numpy() for name, value in (net.state_dict() | head.state_dict(prefix="head.")).items()
    }
    weights["embeddings.position_embeddings.weight"] = weights["embeddings.position_embeddings.weight"][
        : reader.WINDOW + 1
    ]
    for name in [name for name in weights if name.startswith("encoder") and weights[name].ndim == 2]:
        weights[name], weights[f"{name}.scale"] = quantised(weights[name], 63)
    weights |= {
        TABLE: table,
        f"{TABLE}.scale": scale,
        "vocabulary": np.array(sorted(vocabulary, key=vocabulary.__getitem__)),
    }
    np.savez_compressed(reader.SHIPPED, **weights)


def build() -> None:
    """Train the shipped reader. It takes over an hour on one core, after parsing."""
    net, head, vocabulary = start()
    fit(net, head, [list(first_stage(vocabulary))], 1.5e-4, random.Random(0))
    with torch.no_grad():  # the next two answers start from the first
        head.weight[1:3], head.bias[1:3] = head.weight[0], head.bias[0]
        head.bias[1] += 1
    wikinews = news.with_titles(load_corpus("wikinews", split="train")[::2])
    finish(net, head, vocabulary, [news.labelled()[: -news.FOR_SCORER] + wikinews] * 3)
