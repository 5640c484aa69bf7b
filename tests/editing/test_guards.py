"""Each case is a title that misleads, beside one from the same text that must stay allowed."""

import pytest
from verdicts import penalty, verdict

import qgkit


@pytest.fixture(scope="module")
def model():
    return qgkit.load_model("headline")


@pytest.mark.parametrize(
    ("text", "bad", "guard", "good"),
    [
        (
            "The town has banned sales of knives with long blades.",
            "Town bans sales of knives",
            "scope",
            "Town bans sales of knives with long blades",
        ),
        (
            "Drivers with old licences must retake the test.",
            "Drivers must retake test",
            "scope",
            "Drivers with old licences must retake test",
        ),
        (
            "The mayor rejected many of the complaints.",
            "Mayor rejects many of complaints",
            "dangling",
            "Mayor rejects many of the complaints",
        ),
        (
            "The new bridge has saved drivers a lot of time.",
            "Bridge saves drivers lot of time",
            "dangling",
            "Bridge saves drivers a lot of time",
        ),
        (
            "The mayor praised the county in an interview broadcast on Monday.",
            "Mayor praises county in interview broadcast",
            "dangling",
            "Mayor praises county in interview",
        ),
        (
            "The council consulted both sides of the dispute.",
            "Council consults sides of dispute",
            "scope",
            "Council consults both sides of dispute",
        ),
        (
            "Ruiz is the first pilot to cross the bay.",
            "Ruiz is pilot to cross bay",
            "scope",
            "Ruiz is first pilot to cross bay",
        ),
        (
            "The ferry will stop if the wind rises and the river floods.",
            "Ferry to stop if wind rises",
            "conditions",
            "Ferry to stop if wind rises and river floods",
        ),
        ("Sales of new cars fell 9% in May.", "Sales of cars fall 9%", "scope", "Sales of new cars fall 9%"),
        (
            "The crash caused no serious injuries.",
            "Crash causes no injuries",
            "scope",
            "Crash causes no serious injuries",
        ),
        ("The party won all nine seats.", "Party wins nine seats", "scope", "Party wins all nine seats"),
        (
            "The flood was the worst in the town for a century.",
            "Flood was the worst in town",
            "scope",
            "Flood was the worst in town for century",
        ),
        (
            "Cyclists must dismount when they cross the bridge.",
            "Cyclists must dismount",
            "conditions",
            "Cyclists must dismount when they cross bridge",
        ),
        (
            "Officials said that Freedonia bombed the village.",
            "Freedonia bombs village",
            "claims",
            "Officials say Freedonia bombed village",
        ),
        (
            "Miners returned two years after the roof collapsed.",
            "Roof collapses",
            "claims",
            "Miners return two years after roof collapses",
        ),
        (
            "Drivers will pay $40 each month.",
            "Drivers to pay $40",
            "scope",
            "Drivers to pay $40 each month",
        ),
        (
            "A spokesman said that the mayor did not take bribes.",
            "Mayor does not take bribes",
            "claims",
            "Spokesman says mayor did not take bribes",
        ),
        (
            "A signal failure left thousands of passengers stranded at Leeds station on Monday.",
            "Signal failure leaves thousands of passengers",
            "arguments",
            "Signal failure leaves thousands of passengers stranded at Leeds station",
        ),
        (
            "The storm left 4,000 homes without power across Devon on Sunday night.",
            "Storm leaves 4,000 homes",
            "arguments",
            "Storm leaves 4,000 homes without power",
        ),
    ],
)
def test_a_cut_that_changes_the_claim_is_refused(model, text, bad, guard, good):
    assert guard in verdict(model, text, bad)
    assert verdict(model, text, good) == set()


@pytest.mark.parametrize(
    ("text", "present", "past"),
    [
        ("The mayor previously ran a bakery.", "Mayor previously runs bakery", "Mayor previously ran bakery"),
        ("A study shows that the Romans ate dormice.", "Romans eat dormice", "Romans ate dormice"),
        ("In 2008 the mayor opened the pier.", "Mayor opens pier", "Mayor opened pier"),
        ("The ferry has run for decades.", "Ferry runs for decades", "Ferry has run for decades"),
    ],
)
def test_what_is_long_past_keeps_its_tense(model, text, present, past):
    assert verdict(model, text, present) is None
    assert verdict(model, text, past) == set()


@pytest.mark.parametrize(
    ("text", "bad", "good"),
    [
        (
            "The ferry resumed a limited service on Monday.",
            "Ferry resumes service",
            "Ferry resumes limited service",
        ),
        ("A huge crane lifted the wrecked ferry.", "Crane lifts ferry", "Crane lifts wrecked ferry"),
        (
            "The mayor rejected claims that the council wasted money on flags.",
            "Mayor rejects claims that council wasted money",
            "Mayor rejects claims that council wasted money on flags",
        ),
        (
            "The storm caused nine deaths in Peru and Chile.",
            "Storm causes nine deaths in Peru",
            "Storm causes nine deaths in Peru, Chile",
        ),
        ("The town cancelled the second debate.", "Town cancels debate", "Town cancels second debate"),
        (
            "A study documents the disappearance of otters from one river.",
            "Study documents disappearance of otters",
            "Study documents disappearance of otters from one river",
        ),
        ("The town will vote in a year.", "Town to vote in year", "Town to vote in a year"),
        (
            'The mayor called the plan a "cheap trick".',
            "Mayor calls plan trick",
            'Mayor calls plan "cheap trick"',
        ),
        ("The council put safety first.", "Council puts safety", "Council puts safety first"),
    ],
)
def test_a_cut_that_loses_the_point_has_a_price(model, text, bad, good):
    assert penalty(model, text, bad) < penalty(model, text, good) - 0.5


@pytest.mark.parametrize(
    ("text", "bad"),
    [
        ("The storm turned the old market square into a lake.", "Storm turns old market square"),
        ("The ruling puts the future of the ferry service in doubt.", "Ruling puts future of ferry service"),
    ],
)
def test_a_cut_that_would_do_harm_is_forbidden_until_that_guard_is_off(model, text, bad):
    assert verdict(model, text, bad) == {"arguments"}
    assert not model.why_not(text, bad, min_length=1, guards_off=["arguments"]).nearest.solution.faults


def test_the_end_of_a_quotation_is_not_the_articles_own_word(model):
    text = 'The town closed a road. "We have had enough. The bridge is a death trap."'
    assert "referents" in verdict(model, text, "Bridge is death trap")


def test_what_was_said_stays_though_it_holds_a_semicolon(model):
    text = '"The cables are old; the deck is sound," the engineer said.'
    assert verdict(model, text, "Engineer says") != set()


def test_a_lifted_clause_does_not_open_with_when(model):
    text = "When the mayor opened the bridge on Monday, the crowd cheered."
    assert verdict(model, text, "When mayor opens bridge") != set()
