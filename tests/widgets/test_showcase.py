"""On the story that students meet first, both models have several good titles along each slider."""

import re

import pytest

import qgkit

MODELS = ["headline", "headline-2010"]
# The news in whole English: who did what, and then only phrases that are complete.
GOOD = re.compile(
    r"(local )?volunteers rescued? (young )?(humpback )?whale( from (small )?(cornish )?beach)?( on sunday)?"
    r"( after (winter )?storm (strands|stranded) animal( on sand)?)?"
)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("slider", "stops", "least"),
    [("lam", [n / 10 for n in range(11)], 3), ("max_length", range(5, 17), 4), ("min_keywords", range(5), 3)],
)
def test_each_slider_gives_several_good_titles(name, slider, stops, least):
    model, doc = qgkit.load_model(name), qgkit.sample("showcase")
    options = {"keywords": doc.keywords} if slider == "min_keywords" else {}
    titles = {model.generate(doc, **options, **{slider: stop}).text for stop in stops}
    assert sum(bool(GOOD.fullmatch(title.lower())) for title in titles) >= least, titles


@pytest.mark.parametrize("name", MODELS)
def test_lambda_changes_the_title_of_half_the_other_samples(name):
    model, docs = qgkit.load_model(name), [article.parse() for article in qgkit.load_corpus("samples")]
    changed = [model.generate(doc, lam=0.01).text != model.generate(doc, lam=1).text for doc in docs]
    assert sum(changed) >= len(docs) / 2
