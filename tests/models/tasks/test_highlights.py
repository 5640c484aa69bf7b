import pytest

import qgkit
from qgkit.models.tasks import highlights as recipe
from qgkit.render import html

BRIDGE = "The city council closed the old harbour bridge on Tuesday after a storm."


@pytest.mark.parametrize(("name", "n"), [("showcase", 4), ("harbour-bridge", 3), ("valley-floods", 1)])
def test_there_are_n_short_sentences_in_the_order_of_the_story(name, n):
    found = qgkit.highlights(qgkit.sample(name), n=n)
    assert len(found) == n and found.optimal and "Only" not in " ".join(found.notes)
    assert all(6 <= len(title.text.split()) <= 20 for title in found)
    assert len(found.text.split()) <= max(12 * n, 20)
    assert all(title.text[0].isupper() and title.text.endswith(".") for title in found)
    assert found.text == " ".join(title.text for title in found)
    sources = [title.words[0].sentence for title in found]
    assert sources == sorted(set(sources))


def test_a_short_text_gives_fewer_with_a_note():
    found = qgkit.highlights(BRIDGE)
    assert len(found) == 1 and "Only 1 of 4" in found.notes[0]


@pytest.mark.parametrize("text", ["Ferries stopped.", f"The mayor met the owner{' of the owner' * 6}."])
def test_a_text_with_no_sentence_of_the_right_length_still_gets_a_highlight(text):
    found = qgkit.highlights(text)
    assert [title.text for title in found] == [text] and "Only one" in found.notes[-1]


def test_nothing_is_said_twice():
    again = "On Tuesday the council closed the harbour bridge to all traffic."
    found = qgkit.highlights(f"{BRIDGE} {again} Engineers found seven cracked cables under the deck.", n=3)
    assert found.text.count("closed") == 1 and "Engineers" in found.text


def test_no_pronoun_lacks_its_referent_and_no_label_is_a_highlight():
    text = f"{BRIDGE}\n\nWatch the storm hit the harbour wall\n\nThey told him that it was dangerous to stay."
    assert [title.words[0].sentence for title in qgkit.highlights(text)] == [0]


def test_a_long_article_says_how_much_was_read():
    doc = qgkit.sample("harbour-bridge")
    long = qgkit.Document(doc.sentences * 3, doc.paragraphs * 3, doc.parser)
    found = qgkit.highlights(long, n=2)
    assert f"of {len(long.sentences)} sentences" in found.notes[0]
    last = max(clause.node.sentence for clause in found.solution.task.forest.clauses)
    before = sum(len(tree.text.split()) for tree in long.sentences[:last])
    assert recipe.OPENING - 50 < before < recipe.OPENING


def test_a_pin_beyond_the_opening_is_explained():
    text = "Walkers came to the valley to look. " * 90 + "A zebra escaped from the city zoo."
    with pytest.raises(qgkit.Infeasible, match="first 600 words"):
        qgkit.highlights(text, pin=["zebra"])


def test_a_word_that_the_rest_of_the_article_repeats_is_worth_more():
    opening = (
        "Otters have returned to the river near the mill. " + "Walkers came to the valley to look. " * 90
    )
    model = qgkit.load_model("highlights")
    often, once = (model.salience(opening + f"The {w} is old. " * 9).of("mill") for w in ("mill", "barn"))
    assert often > once + 0.02


@pytest.mark.parametrize(
    ("text", "bad"),
    [
        ("The database lists each shooting but gives no details.", "The database lists each shooting."),
        ("Nine councillors left the town hall in protest last year.", "Nine councillors left the town hall."),
    ],
)
def test_a_highlight_keeps_what_reverses_it_or_dates_it(text, bad):
    answer = qgkit.load_model("highlights").why_not(text, bad)
    assert "context" in {fault.about for fault in answer.nearest.solution.faults}


def test_a_sentence_about_an_unnamed_place_gives_no_highlight():
    found = qgkit.highlights(f"{BRIDGE} Two people were badly injured in a crash there.")
    assert [title.words[0].sentence for title in found] == [0]


def test_a_speakers_would_stays_a_would():
    text = "The new tolls would raise $4 million, the clerk said."
    model, says = qgkit.load_model("highlights"), text.replace("said", "says")
    assert model.why_not(text, says).reachable
    assert not model.why_not(text, says.replace("would", "will")).reachable


def test_a_users_bounds_and_pins_hold():
    found = qgkit.highlights(qgkit.sample("showcase"), n=3, max_length=24, pin=["tractor"])
    assert len(found.text.split()) <= 24 and "tractor" in found.text


def test_highlights_draw_as_a_list_over_their_sources():
    found = qgkit.highlights(qgkit.sample("showcase"), n=3)
    assert html(found).count("<li>") >= 3 and html(found).count('qg-source"') == 3
    assert str(found).splitlines() == [f"- {title.text}" for title in found]


def test_the_recipe_trains_on_your_own_pairs():
    trained = qgkit.train(qgkit.load_corpus("classroom")[:10], recipe=recipe.RECIPE)
    assert len(recipe.load(trained).generate(qgkit.sample("showcase"), n=2)) == 2


def test_a_speaker_says_it_in_the_present_and_other_verbs_keep_their_tense():
    found = qgkit.highlights(
        f"{BRIDGE} The chief engineer said that seven cables are cracked.", pin=["engineer"]
    )
    assert "closed" in found[0].text and "engineer says" in found[1].text


def test_a_caption_run_into_its_label_gives_no_highlight():
    found = qgkit.highlights(
        f"{BRIDGE}\n\nGallery 2 of 9: Engineers inspect the cracked cables under the deck."
    )
    assert [title.words[0].sentence for title in found] == [0]
