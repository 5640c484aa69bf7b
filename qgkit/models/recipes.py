"""Recipes: how each model is learned from a corpus."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from qgkit.corpora import Article, CorpusLike, load_corpus
from qgkit.editing import EditGrammar, WordScorer
from qgkit.errors import QGError, one_of
from qgkit.grammar import Grammar
from qgkit.grammar.grammar import Example
from qgkit.ilp import Settings
from qgkit.models.model import Model
from qgkit.parsing import Parser
from qgkit.plugins import Plugin
from qgkit.salience import Scorer, SvmScorer
from qgkit.syntax import Document, Tree

CREDITS = {
    "wikinews": "Wikinews (by Wikinews contributors, CC BY 2.5)",
    "bbc-captions": "BBC News articles (collected by Baly et al. 2020)",
    "classroom": "the classroom corpus (model-written fiction)",
}


@dataclass(frozen=True)
class Recipe:
    """What to learn from, the two learners, and the default settings. What is left out is the paper's.

    >>> Recipe("short", defaults=Settings(min_length=4, max_length=7)).target
    'headlines'
    """

    name: str = "your-model"
    target: str = "headlines"  # or "captions"
    grammar: Callable[[Sequence[Example]], Grammar | EditGrammar] = Grammar.learn
    scorer: Callable[..., Scorer] = SvmScorer.learn  # takes the examples, and `extra=` if there are features
    defaults: Settings = Settings()

    def __post_init__(self) -> None:
        one_of("target", self.target, ("headlines", "captions"))
        if not isinstance(self.defaults, Settings):
            raise QGError("A recipe's defaults are a Settings, such as qgkit.ilp.Settings(max_length=8).")

    @staticmethod
    def named(recipe: "str | Recipe") -> "Recipe":
        """The recipe of a shipped model, to use or to change with `dataclasses.replace`."""
        return recipe if isinstance(recipe, Recipe) else RECIPES[one_of("recipe", recipe, RECIPES)]


RECIPES = {
    "headline": Recipe(
        "headline",
        "headlines",
        EditGrammar.learn,
        partial(WordScorer.learn, price=1.2, news_weight=2.25),
        Settings(min_length=5, max_length=16, lam=0.5, max_sentences=1),
    ),
    "caption": Recipe(
        "caption",
        "captions",
        partial(EditGrammar.learn, full_sentence=True),
        partial(WordScorer.learn, price=0.12, title_overlap=True, sentences=30),
        Settings(min_length=8, max_length=20, lam=0.02, min_keywords=2, max_sentences=1),
    ),
    "headline-2010": Recipe("headline-2010"),
    "caption-2010": Recipe(
        "caption-2010",
        "captions",
        scorer=partial(SvmScorer.learn, title_overlap=True),
        defaults=Settings(min_length=8, max_length=20, lam=0.1, min_keywords=2, max_sentences=1),
    ),
}


def train(
    corpus: CorpusLike,
    *,
    recipe: str | Recipe = "headline-2010",
    parser: Parser | None = None,
    features: Sequence[Callable[[Tree, Document], float]] = (),
) -> Model:
    """Learn a model from articles with their titles: a corpus's name, a file, a folder or a list of rows.

    Each of `features` is one more input to the scorer: a function from a phrase and its article to a number.

    >>> train(load_corpus("classroom")[:20]).name
    'headline-2010'
    """
    how, extra = Recipe.named(recipe), _features(features)
    examples = parse_examples(load_corpus(corpus), how.target, parser)
    source = CREDITS.get(corpus, "your corpus") if isinstance(corpus, str) else "your corpus"
    grammar = how.grammar(examples)
    scorer = how.scorer(examples, extra=extra) if extra else how.scorer(examples)
    if not hasattr(grammar, "forest") or not hasattr(scorer, "score"):
        kinds = f"{type(grammar).__name__} and {type(scorer).__name__}"
        raise QGError(f"The learners of {how.name!r} must return a grammar and a scorer, not {kinds}.")
    return Model(how.name, grammar, scorer, how.defaults, f"{len(examples)} articles of {source}")


def _features(functions: Sequence[Callable[[Tree, Document], float]]) -> tuple[Plugin, ...]:
    """Each function under its own name, with a number where two share one."""
    if not isinstance(functions, list | tuple):
        raise QGError("features must be a list of functions, such as features=[is_name].")
    found: dict[str, Plugin] = {}
    for number, function in enumerate(functions, start=1):
        plugin = Plugin.named_after("feature", function)
        name = f"{plugin.name} {number}" if plugin.name in found else plugin.name
        found[name] = replace(plugin, name=name)
    return tuple(found.values())


def parse_examples(articles: Sequence[Article], target: str, parser: Parser | None = None) -> list[Example]:
    """Parse each article that has a headline (or a caption), and say how many have none."""
    from tqdm import tqdm

    usable = [article for article in articles if getattr(article, target)]
    column = "a 'title'" if target == "headlines" else "'captions'"
    if len(usable) < 2:
        ignored = list(dict.fromkeys(name for article in articles for name in article.ignored_columns))
        names = ", ".join(repr(name[:30]) for name in ignored[:12])
        advice = f"These columns were ignored: {names}. If one holds the {target}, rename it."
        raise QGError(
            f"Training needs at least 2 articles with {column}, and this corpus has {len(usable)}. "
            + (advice if ignored else "Add some.")
        )
    if lacking := len(articles) - len(usable):
        print(f"{lacking} of {len(articles)} articles lack {column}, and are left out.", file=sys.stderr)
    examples: list[Example] = []
    for article in tqdm(usable, "Parsing", unit="article", delay=2, leave=False, mininterval=1):
        try:
            doc, titles = article.parse(parser=parser), getattr(article, target)
            examples.append((doc, [article.parse_title(title, doc, parser=parser) for title in titles]))
        except QGError as error:
            raise QGError(f"Article {article.id}: {error}") from None
    return examples
