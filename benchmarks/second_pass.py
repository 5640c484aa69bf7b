"""How often spaCy's parse is right, with and without the second pass, by the gold trees of gum-news.

QGKIT_DATA=folder python benchmarks/second_pass.py
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from statistics import mean

from spacy.tokens import Doc

import qgkit
from qgkit.evaluation import rouge
from qgkit.parsing import read_conllu, spacy_route
from qgkit.syntax import Tree
from qgkit.syntax.labels import is_punctuation
from qgkit.syntax.punctuation import has_stop


def unseen_sentences() -> list[Tree]:
    """The whole sentences of each article, unless the network may have met it in the Wikinews train split."""
    files = sorted(Path(os.environ.get("QGKIT_DATA", ""), "gum-news").glob("*.conllu"))
    if not files:
        sys.exit("Set QGKIT_DATA to the folder that holds gum-news (see docs/data.md).")
    titles = [article.title for article in qgkit.load_corpus("wikinews", split="train")]
    docs = [doc for doc in map(read_conllu, files) if rouge(doc.sentences[0].text, titles)["rouge1"] < 0.8]
    print(f"{len(docs)} of {len(files)} articles", file=sys.stderr)
    return [tree for doc in docs for tree in doc.sentences if has_stop(tree.text)]


def main() -> None:
    gold = unseen_sentences()
    vocab = next(spacy_route.first_pass([""])).vocab
    print(f"| {len(gold)} sentences | Tag | Governor | Governor and relation | Root |\n|---|---|---|---|---|")
    for name, again in (("`en_core_web_md` alone", False), ("with the second pass", True)):
        pairs = []
        for tree in gold:
            tokens = Doc(vocab, [w.text for w in tree.words], [w.space_after for w in tree.words])
            ours = spacy_route.parse_tokens(tokens, again=again)
            pairs += [(a, b) for a, b in zip(ours.words, tree.words, strict=True) if not is_punctuation(b)]
        shares = (
            mean(a.tag == b.tag for a, b in pairs),
            mean(a.governor == b.governor for a, b in pairs),
            mean((a.governor, a.relation) == (b.governor, b.relation) for a, b in pairs),
            mean(a.governor is None for a, b in pairs if b.governor is None),
        )
        print(f"| {name} | " + " | ".join(f"{100 * share:.1f}" for share in shares) + " |")


if __name__ == "__main__":
    main()
