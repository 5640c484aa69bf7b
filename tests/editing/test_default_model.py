import json
import random
import re
from contextlib import suppress

import pytest
from verdicts import verdict

import qgkit
from qgkit import Infeasible, QGError
from qgkit.editing.guards import GUARDS
from qgkit.parsing import read_conllu
from qgkit.syntax import Document, Word, project
from qgkit.syntax.labels import normalise


@pytest.fixture(scope="module")
def model():
    return qgkit.load_model("headline")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The council closed the bridge on Monday.", "Council closes bridge"),
        ("Dockers have begun a strike.", "Dockers begin strike"),
        ("The firm denied the charges.", "Firm denies charges"),
        ("The bakery will close two shops.", "Bakery to close two shops"),
        ("A man was arrested in Leeds.", "Man arrested in Leeds"),
        ("France and Spain signed a treaty.", "France, Spain sign treaty"),
        (
            "The storm killed two people and injured five sailors.",
            "Storm kills two people, injures five sailors",
        ),
        ("The United Nations condemned the attack.", "UN condemns attack"),
        ("Mayor Ana Ruiz resigned on Monday. Ruiz was elected in May.", "Ruiz resigns"),
        ("The number of visitors doubled last year.", "Number of visitors doubles"),
        ("The firm said it would buy a ferry.", "Firm to buy ferry"),
        ("Police said that a lorry hit the bridge.", "Lorry hits bridge"),
        ("In Leeds, the police arrested a banker.", "Police arrest banker in Leeds"),
        ("The president of the United States visited Leeds.", "US president visits Leeds"),
        ("The mayor hoped for a deal.", "Mayor hopes for deal"),
        ("The town is to vote on a new school.", "Town to vote on school"),
        ("The mayor said the bridge would close.", "Mayor says bridge will close"),
        ("The United Nations Security Council approved a truce.", "UN Security Council approves truce"),
        ("A storm swept the coast, sinking two boats.", "Storm sinks two boats"),
        ("Acme filed a lawsuit against the council.", "Acme sues council"),
        ("Ana Ruiz runs the port. She resigned on Monday.", "Ana Ruiz resigns"),
        ("Two floods have killed nine sheep, officials say.", "Two floods kill nine sheep, officials say"),
        ("The mayor will visit Peru, an aide has said.", "Mayor to visit Peru, aide says"),
        ("The storm is expected to weaken, say forecasters.", "Storm expected to weaken, say forecasters"),
    ],
)
def test_headline_style_is_reachable(model, text, title):
    assert verdict(model, text, title) == set()


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("A man was arrested in Leeds.", "Man arrests in Leeds"),
        ("Dockers have begun a strike.", "Dockers begins strike"),
        ("Dockers have begun a strike.", "Dockers begin a strike on Monday"),
        ("The council closed the bridge on Monday.", "Council closes bridge on Monday"),
        ("The town built a long-awaited school.", "Town builds awaited school"),
    ],
)
def test_no_edit_reaches_these(model, text, title):
    assert verdict(model, text, title) is None


CASES = {
    "clause": ("But the council closed the bridge.", "But council closes bridge"),
    "arguments": ("The council accused the firm of fraud.", "Council accuses firm"),
    "names": ("Floods hit New Zealand on Monday.", "Floods hit Zealand"),
    "numbers": ("The firm cut nearly 300 jobs.", "Firm cuts jobs"),
    "dangling": ("The town honoured those who drowned.", "Town honours those"),
    "referents": ("A boat sank. Police said that he stole the boat.", "He steals boat"),
    "voice": ("The clerk was paid a large bonus.", "Clerk paid large bonus"),
    "negation": ("The judge did not jail the driver.", "Judge does jail driver"),
    "modality": ("The clerk reportedly stole the money.", "Clerk steals money"),
    "conditions": ("The school will close if the roof leaks.", "School to close"),
    "qualifiers": ("Police arrested a suspected smuggler.", "Police arrest smuggler"),
    "scope": ("The town opened the largest pool in Wales.", "Town opens largest pool"),
    "claims": ("The firm denied that the dam leaked.", "Dam leaks"),
}


@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_is_a_named_constraint_that_can_be_switched_off(model, guard):
    text, title = CASES[guard]
    broken = verdict(model, text, title)
    assert guard in broken
    assert not model.why_not(text, title, min_length=1, guards_off=broken).broken


@pytest.mark.parametrize(
    ("text", "title", "guard"),
    [
        ("The bakery will cut 40 percent of its jobs.", "Bakery to cut 40 percent", "dangling"),
        ("The judge jailed a man for fishing illegally.", "Judge jails man for fishing", "modality"),
        ("A fire turned the hall into a trap.", "Fire turns hall", "arguments"),
        ("The mayor was killed along with two aides.", "Mayor killed along", "arguments"),
        ("The ferry carries 300 cars daily.", "Ferry carries 300 cars", "scope"),
    ],
)
def test_small_words_that_matter_stay(model, text, title, guard):
    assert guard in verdict(model, text, title)


def test_words_that_a_mended_parse_hangs_from_a_leaf_are_written(model):
    text = "The mayor was killed along with two aides."
    assert model.generate(text, pin=["aides"]).text == "Mayor killed along with two aides"


def test_switching_a_guard_off_lets_the_solver_flip_the_meaning(model):
    text, options = "The firm denied that the dam leaked.", {"pin": ["dam"], "min_length": 1, "max_length": 2}
    assert model.generate(text, guards_off=["claims"], **options).text == "Dam leaks"
    with pytest.raises(Infeasible):
        model.generate(text, **options)


def test_an_unknown_guard_lists_the_real_ones(model):
    with pytest.raises(QGError, match="negation"):
        model.generate(qgkit.sample(), guards_off=["nonsense"])


MEANING = [
    ("Inspectors never visited the flooded mine last winter.", "visit", "never"),
    ("Critics doubt that the new tunnel will open next spring.", "open", "doubt"),
    ("Reporters asked whether the minister had taken the money.", "tak", "whether"),
    ("The union may strike in June unless the port raises wages.", "strike", "may.*unless"),
    ("A court jailed the alleged ringleader of the gang on Friday.", "ringleader", "alleged"),
    ("The governor refused to sign the housing bill on Friday.", "sign", "refus"),
    ("The activist claimed that the factory poisoned the river.", "poison", "claim"),
]


def assert_meaning_kept(name, text, trigger, needed):
    model, doc, titles = qgkit.load_model(name), qgkit.parse(text), []
    for length in range(1, 16):
        with suppress(Infeasible):
            titles += [
                title.text for title in model.alternatives(doc, 3, min_length=length, max_length=length)
            ]
    assert titles
    for title in titles:
        assert not re.search(trigger, title, re.I) or re.search(needed, title, re.I), title


@pytest.mark.parametrize("name", ["headline", "caption"])
@pytest.mark.parametrize("case", MEANING)
def test_meaning_survives_at_every_length(name, case):
    assert_meaning_kept(name, *case)


def test_the_shared_meaning_cases(corpora):
    path = corpora.parent / "cases" / "meaning.jsonl"
    if not path.exists():
        pytest.skip("there is no cases folder beside the corpora")
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        assert_meaning_kept("headline", case["text"], case["if_title_has"], case["it_must_keep"])


def test_every_word_traces_to_the_source_or_a_named_rule(model):
    names = {rule.name for rule in model.grammar} | {"a/an agreement"}
    for name in qgkit.samples():
        doc = qgkit.sample(name)
        for word in model.generate(doc).words:
            assert (
                word.rule in names
                if word.rule
                else doc.sentences[word.sentence].words[word.index].text == word.text
            )


def test_each_sample_gets_its_headline_from_its_lead(model):
    for name in qgkit.samples():
        assert {word.sentence for word in model.generate(qgkit.sample(name)).words} == {0}, name


def test_removing_an_edit_changes_the_headline(model):
    text = "The council closed the harbour bridge after a storm."
    assert "closes" in model.generate(text).text
    assert "closed" in model.with_grammar(model.grammar.without("present tense")).generate(text).text


def test_a_text_with_no_clause_gets_a_title_and_a_note(model):
    title = model.generate("Heavy flooding in the north.")
    assert "flooding" in title.text.lower()
    assert any("'clause' gave way" in note for note in title.notes)


def test_the_model_works_on_treebank_trees(model, corpora):
    for path in sorted((corpora / "gum-news").glob("*.conllu"))[:6]:
        title = model.generate(read_conllu(path, trees=path.with_suffix(".ptb")))
        assert title.optimal
        assert not title.solution.broken


RELATIONS = (
    "nsubj nsubjpass dobj ccomp xcomp advcl conj cc aux auxpass "
    "neg det nn amod num poss appos prep pobj dep mark advmod npadvmod attr"
)
VOCABULARY = (
    "the/DT Ruiz/NNP mayor/NN said/VBD was/VBD will/MD closed/VBN it/PRP "
    "and/CC of/IN not/RB 5/CD first/JJ ,/, 's/POS -/HYPH "
    "Ely/NNP a/DT should/MD after/IN than/IN to/TO between/IN except/IN mile/NN worst/JJS "
    "ban/VBD (/-LRB- )/-RRB-"
)


def test_any_parse_however_wrong_gives_a_title_within_bounds_or_an_error(model):
    rng, titles = random.Random(0), 0
    for _ in range(300):
        tokens = [rng.choice(VOCABULARY.split()).split("/") for _ in range(rng.randint(1, 12))]
        words = [
            Word(
                text,
                i,
                tag,
                text,
                rng.randrange(len(tokens)),
                rng.choice(RELATIONS.split()),
                rng.random() < 0.9,
                rng.choice(("GPE", "ORG", "PERSON", "")) if tag == "NNP" else "",
            )
            for i, (text, tag) in enumerate(tokens)
        ]
        with suppress(QGError):
            title = model.generate(
                Document((project(normalise(words)),), (0,), "test"), min_length=1, max_length=12
            )
            assert 1 <= len(title.text.split()) == title.solution.length <= 12
            titles += 1
    assert titles > 150
