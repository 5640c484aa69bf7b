"""Rebuild the files in this folder: `python -m qgkit.assets [NAME...]`. The models need the real corpora."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial

from qgkit import storage
from qgkit.assets import second_pass
from qgkit.corpora import load_corpus, save_parsed
from qgkit.indicative import rebuild as indicative
from qgkit.models import train
from qgkit.models.baselines import feng_lapata
from qgkit.models.keywords.samples import store_sample_keywords
from qgkit.models.recipes import RECIPES


def parse_shelf(name: str) -> None:
    """Parse one folder of classroom articles."""
    save_parsed(load_corpus(storage.bundled("data") / name), storage.ASSETS / f"{name}.json.gz")


def train_model(recipe: str) -> None:
    """Train one model on its corpus's train split."""
    corpus = "wikinews" if RECIPES[recipe].target == "headlines" else "bbc-captions"
    train(corpus, recipe=recipe).save(storage.ASSETS / f"{recipe}.json.gz")


BUILDERS: dict[str, Callable[[], None]] = {name: partial(parse_shelf, name) for name in ("articles", "short")}
BUILDERS |= {recipe: partial(train_model, recipe) for recipe in RECIPES}
BUILDERS["keywords"] = store_sample_keywords
BUILDERS["feng-lapata"] = feng_lapata.build_shipped
BUILDERS |= {"indicative-corpus": indicative.parse_corpus, "indicative": indicative.train_model}
USUAL = list(BUILDERS)
BUILDERS["second-pass"] = second_pass.build  # slow, and needs a large parser: see docs/parsing.md

if __name__ == "__main__":
    if set(sys.argv[1:]) - BUILDERS.keys():
        sys.exit(f"Name any of: {', '.join(BUILDERS)}. With no name, all but the last are rebuilt.")
    for asset in sys.argv[1:] or USUAL:
        print(f"Building {asset}", file=sys.stderr)
        BUILDERS[asset]()
