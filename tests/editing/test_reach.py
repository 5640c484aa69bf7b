"""Titles that a lead must be able to give, or the solver would flee to a later sentence."""

from dataclasses import replace

import pytest
from verdicts import verdict

import qgkit


@pytest.fixture(scope="module")
def model():
    return qgkit.load_model("headline")


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        (
            "If Ana Ruiz wins the county, she will lead the party.",
            "If Ana Ruiz wins county, she will lead party",
            None,
        ),
        (
            "A revolt over Tom Bell's budget has left him short of votes.",
            "Revolt over Tom Bell's budget leaves him short of votes",
            "Revolt over budget leaves him short of votes",
        ),
        (
            "Councillors say that it is time to close the bridge.",
            "Councillors say it is time to close bridge",
            "Councillors say it is time",
        ),
        (
            "Ana Ruiz argued that the leak cost her the election, and said she would appeal.",
            "Ana Ruiz argues leak cost her election",
            None,
        ),
    ],
)
def test_a_pronoun_may_stay_with_what_it_stands_for(model, text, good, bad):
    assert verdict(model, text, good) == set()
    assert not bad or "referents" in verdict(model, text, bad)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The mayor told reporters on Monday that the bridge is safe.", "Mayor says bridge is safe"),
        (
            "The mayor said that tolls are rising, but promised that fares will fall.",
            "Mayor promises fares will fall",
        ),
        ("The mayor said that tolls are rising, adding that fares will fall.", "Mayor says fares will fall"),
    ],
)
def test_a_speaker_can_take_a_shorter_or_a_later_verb(model, text, title):
    assert verdict(model, text, title) == set()


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The council told the ferry firm that it must pay.", "Council says it must pay"),
        ("The mayor said that a clerk forged the forms and stole the money.", "Mayor steals money"),
    ],
)
def test_a_speaker_is_not_given_what_belongs_to_another(model, text, title):
    assert verdict(model, text, title) is None


def test_a_discovery_may_stand_without_those_who_made_it(model):
    text = "Researchers have discovered that bees can learn to recognise human faces."
    assert verdict(model, text, "Bees can learn to recognise human faces") == set()


def test_an_old_event_in_the_body_keeps_its_year(model):
    text = "The ferry is busy again. In 1996, storms closed the harbour."
    assert "scope" in verdict(model, text, "Storms closed harbour")
    assert verdict(model, text, "In 1996, storms closed harbour") == set()


def test_a_word_that_the_article_repeats_is_worth_more(model):
    page = "Otters have returned to the river near the mill. " + "Walkers came to the valley to look. " * 25
    often, once = (model.salience(page + f"The {word} is old. " * 6).of("mill") for word in ("mill", "barn"))
    assert often > once + 0.05


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("The storm destroyed the old pier, but were the warnings ignored?", False),
        ("Did the storm destroy the old pier?", True),
        ("The storm destroyed the old pier?", True),
    ],
)
def test_only_the_part_that_asks_gets_the_question_mark(model, text, asks):
    assert model.generate(text, pin=["pier"], max_length=6).text.endswith("?") == asks


def test_a_subject_in_brackets_stays(model):
    text = "It is unlikely that (the patients) will spread the disease."
    assert verdict(model, text, "It is unlikely that will spread disease") != set()


def test_a_past_event_before_its_speaker_stays_past(model):
    text = "The mayor sought help from a banker, a new book says."
    assert verdict(model, text, "Mayor seeks help from banker, book says") is None
    assert verdict(model, text, "Mayor sought help from banker, book says") == set()


@pytest.mark.parametrize("verb", ["emerged", "was revealed"])
def test_an_it_that_stands_for_a_later_clause_may_stay(model, verb):
    text = f"Two trustees resigned after it {verb} that the accounts were false."
    assert not model.generate(text, pin=["resigned", "false"], min_length=1).notes


def test_a_surname_that_relatives_share_does_not_stand_alone(model):
    lead, later = "Maria Santos has opened a clinic in Leeds.", "Santos said that the work had been hard."
    assert verdict(model, f"{lead} {later}", "Santos opens clinic") == set()
    family = f"{lead} Her husband, David Santos, is the mayor. {later} Mrs Santos thanked the builders."
    assert verdict(model, family, "Santos opens clinic") != set()
    assert verdict(model, family, "Santos thanks builders") != set()
    assert verdict(model, family, "Mrs Santos thanks builders") == set()


def test_relatives_are_told_apart_without_entity_types(model):
    def untyped(tree):
        word = tree.word and replace(tree.word, entity="")
        return replace(tree, word=word, children=tuple(map(untyped, tree.children)))

    doc = qgkit.parse("Senator Ana Ruiz has sued Governor Tom Ruiz over a farm. Ruiz denied the claim.")
    doc = replace(doc, sentences=tuple(map(untyped, doc.sentences)))
    assert verdict(model, doc, "Ana Ruiz sues Ruiz") != set()
    assert verdict(model, doc, "Ana Ruiz sues Tom Ruiz") == set()


def test_a_firm_is_not_named_after_its_speaker(model):
    text = "Tom Bell attacked the ruling on Monday. The group filed an appeal."
    assert verdict(model, text, "Tom Bell files appeal") is None


def test_a_day_after_is_no_daily_rate(model):
    words = "(NP/nsubj (NNS Police)) (VP (VBD arrested) (NP/dobj (CD/num 100) (NNS fans)) {})"
    later = "(NP/npadvmod (DT/det a) (NN day)) (PP/prep_after (IN after) (NP/pobj (DT/det the) (NN riot)))"
    doc = qgkit.Document((qgkit.Tree.from_nltk(f"(S {words.format(later)} (./punct .))"),), (0,), "spacy")
    assert "numbers" in verdict(model, doc, "Police arrest 100 fans a day")
    assert verdict(model, doc, "Police arrest 100 fans") == set()


def test_what_is_said_stays_when_it_opens_with_a_bracket():
    text = '"(Ruiz) has been one of the kindest neighbours in this street," the baker Tom Bell said.'
    assert "neighbours" in qgkit.compress(text, rate=0.3).text


def test_an_it_that_is_able_to_act_needs_its_name(model):
    text = "The Harbour Board says it will be unable to dredge the channel."
    assert "referents" in verdict(model, text, "It will be unable to dredge channel")
