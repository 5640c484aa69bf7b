"""A label in front of a title names the story's topic, when the title itself does not."""

import pytest

import qgkit

STORY = (
    "After months of argument over the carbon tax, the prime minister said on Monday that she would sign the "
    "compromise version of the measure.\n\n"
    "The carbon tax would add four cents to a litre of petrol. Farmers have opposed the carbon tax since May."
)


@pytest.fixture(scope="module")
def model():
    return qgkit.load_model("headline")


@pytest.fixture(scope="module")
def doc():
    return qgkit.parse(STORY)


def test_a_vague_title_gets_its_topic_in_front(model, doc):
    title = model.generate(doc)
    assert title.text.startswith("Carbon tax: Prime minister") and title.solution.length == len(
        title.text.split()
    )
    carbon, tax = title.words[:2]
    assert [doc.sentences[w.sentence].words[w.index].text for w in (carbon, tax)] == ["carbon", "tax"]
    assert tax.rule == "topic label"


def test_no_title_repeats_a_word_of_its_label(model, doc):
    labelled = [t.text.lower().split(": ") for t in model.alternatives(doc, 100) if ": " in t.text]
    assert len(labelled) > 20 and all(set(label.split()).isdisjoint(rest.split()) for label, rest in labelled)


def test_a_shorter_word_for_its_label_is_no_way_to_repeat_it(model):
    text = "The coronavirus outbreak is casting a shadow over the election. The coronavirus has closed halls."
    assert not any(title.text.lower().count("virus") > 1 for title in model.alternatives(text, 50))


def test_both_solvers_and_the_whole_program_agree(model, doc):
    for options in ({}, {"max_length": 9}, {"pin": ["tax", "sign"]}, {"keywords": ["carbon"]}):
        best = model.generate(doc, **options).objective
        assert model.generate(doc, solver="chart", **options).objective == pytest.approx(best)
        assert model.program(doc, **options).open().solve().objective == pytest.approx(best)


def test_a_label_counts_against_the_characters(model, doc):
    title = model.generate(doc)
    assert model.generate(doc, max_chars=len(title.text)).text == title.text
    assert len(model.generate(doc, max_chars=len(title.text) - 1).text) < len(title.text)


def test_a_label_is_explained_and_drawn(model, doc):
    title = model.generate(doc)
    assert model.why_not(doc, title.text).nearest.text == title.text
    assert "Carbon tax: Prime" in title._repr_html_()


def test_a_label_can_be_ruled_out(model, doc):
    plain = model.with_grammar(model.grammar.without("topic label"))
    for title in (plain.generate(doc), model.generate(doc, ban=["tax", "carbon"])):
        assert "tax:" not in title.text


def test_a_title_of_several_clauses_and_a_full_sentence_have_none(model, doc):
    titles = [model.generate(doc, max_sentences=2, max_length=30), qgkit.caption(doc), qgkit.highlights(doc)]
    assert all(":" not in title.text for title in titles)


def test_a_phrase_of_another_sentence_is_no_label(model):
    text = f"The carbon tax is in the news. The mayor resigned on Monday. {STORY.splitlines()[-1]}"
    assert not any(": " in title.text for title in model.alternatives(text, 50, pin=["resigned"]))


def test_a_person_is_no_label(model):
    text = "The mayor resigned on Monday after a row with Ruiz. Ruiz had led the council. Ruiz was silent."
    assert not any(title.text.startswith("Ruiz:") for title in model.alternatives(text, 100))


def test_a_label_keeps_its_colon_under_an_edit_and_a_guard_of_your_own(model, doc):
    levy = model.with_edit("levy", lambda phrase: "levy" if phrase.text == "tax" else None)
    assert all(
        ":" in title.text for title in levy.alternatives(doc, 30) if title.solution.clauses[0].labelled
    )
    guarded = model.with_guard("adjectives", lambda phrase, parent: phrase.relation == "amod")
    assert guarded.generate(doc).text.startswith("Carbon tax: ")


def test_a_short_form_in_brackets_is_no_label(model):
    text = (
        "Ministers from three islands have agreed to scrap the Coastal Fishing and Trade Agreement (Cofta)."
        "\n\nCofta had governed their catches since 1994. Skippers had long opposed Cofta."
    )
    assert not any(title.text.startswith("Cofta:") for title in model.alternatives(text, 100))
