import pytest
from verdicts import verdict

import qgkit

LEAD = qgkit.sample("showcase").sentences[0].text


@pytest.mark.parametrize("rate", [0.4, 0.55, 0.7])
def test_about_that_share_stays_with_its_tense_and_articles(rate):
    text = qgkit.compress(LEAD, rate=rate).text
    assert abs(len(text.split()) - rate * len(LEAD.split())) <= 1.5
    assert "rescued a " in text and text.endswith(".")


@pytest.mark.parametrize(
    "sentence",
    [
        LEAD,
        "However, she said that this plan (the third) would fail.",
        '"We are not going to give up on the old bridge," the mayor said on Monday.',
        "Will the council ever repair the old harbour bridge?",
        "A long and bitter night on Tuesday for the people of the valley.",
    ],
)
def test_any_sentence_can_be_kept_whole_or_cut(sentence):
    assert len(qgkit.compress(sentence, rate=1).text.split()) == len(sentence.split())
    assert 0 < len(qgkit.compress(sentence, rate=0.5).text.split()) < len(sentence.split())


@pytest.mark.parametrize(
    ("sentence", "stays"),
    [
        ("The inspectors never checked the rusty cables under the deck.", "never"),
        ("The council denied on Monday that the old cables had snapped.", "denied"),
        ("The old bridge could reopen early next year.", "could"),
        ("She rejected this costly plan at a stormy meeting.", "She rejected this"),
        ("The judge questioned the legality of the new toll on Monday.", "legality of the"),
        ("The mayor has yet to comment.", "to comment"),
        ("The jury is still out.", "out"),
        ("The repairs are far from complete.", "from complete"),
        ("The council closed the worst bridge.", "worst"),
        ("The council sold the land in exchange for a new school.", "sold the land"),
        ("The mayor later withdrew that claim.", "that claim"),
        ("The nurse tested negative twice.", "negative"),
        ("The mayor is putting pressure on the council.", "on the council"),
        ("The state allows civil unions.", "civil unions"),
        ("The law required drivers to carry a permit.", "to carry"),
        ("The mayor would resign if the plan failed.", "if the plan failed"),
    ],
)
def test_a_rate_gives_way_before_the_meaning_or_the_grammar(sentence, stays):
    title = qgkit.compress(sentence, rate=0.1)
    assert stays in title.text and "gave way" in title.notes[0]


def test_a_date_and_a_place_can_go():
    sentence = "The council closed the bridge at the harbour on Tuesday."
    assert qgkit.compress(sentence, rate=0.4).text == "The council closed the bridge."


def test_the_rate_gives_way_to_the_nearer_length():
    lopsided = "The mayor resigned because the owners of the mills of the valley had demanded the closure."
    assert [len(qgkit.compress(lopsided, rate).text.split()) for rate in (0.4, 0.75)] == [3, 16]


def test_each_of_several_sentences_is_kept():
    doc = qgkit.sample("showcase")
    title = qgkit.compress(" ".join(tree.text for tree in doc.sentences[:4]), rate=0.2)
    assert {word.sentence for word in title.words} == {0, 1, 2, 3} and title.text.count(".") == 4


def test_a_users_bound_wins_over_the_rate():
    assert len(qgkit.compress(LEAD, rate=0.9, max_length=10).text.split()) <= 10


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        (
            "A fire swept the old hall on Friday, leaving nine people homeless.",
            "A fire left nine people homeless.",
        ),
        ("The mayor met the drivers on Monday and promised a new offer.", "The mayor promised a new offer."),
        ("Ana Ruiz, a clerk at the harbour office, has won the prize.", "A clerk has won the prize."),
    ],
)
def test_a_later_verb_or_a_description_can_take_over(sentence, short):
    assert verdict(qgkit.load_model("compress"), sentence, short) == set()


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("The mayor said on Monday that the bridge is safe.", "The mayor says the bridge is safe."),
        ("Storms are coming to the coast, closing the ports.", "Storms closing the ports."),
        ("The clerk faced the court on Monday, lying to the judge.", "The clerk lay to the judge."),
    ],
)
def test_no_edit_gives_a_wrong_tense(sentence, short):
    assert verdict(qgkit.load_model("compress"), sentence, short) is None


def test_a_list_is_not_left_without_its_and():
    sentence = "The inquiry covers the mayor's loans, his gifts and his travel."
    assert (
        verdict(qgkit.load_model("compress"), sentence, "The inquiry covers the mayor's loans, his gifts.")
        != set()
    )


def test_the_comma_that_closed_an_aside_goes_with_it():
    text = "A plan by Ana Ruiz, the mayor, to widen the bridge is the first item for debate."
    assert qgkit.compress(text, rate=0.7, pin=["widen"], ban=["Ruiz", "mayor"]).text.startswith("A plan to")
