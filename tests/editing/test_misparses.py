"""The guards on trees that are wrong, in ways that parsers often are."""

from dataclasses import replace

import pytest
from verdicts import penalty, verdict

import qgkit
from qgkit.editing.scorer.word_features import describe_words
from qgkit.syntax import Document, Word, project
from qgkit.syntax.labels import normalise
from qgkit.syntax.lexicon import verb_lemmas


@pytest.fixture(scope="module")
def model():
    return qgkit.load_model("headline")


def misparsed(sentence):
    """A document from words written as text/tag/governor/relation and, for a name, /entity."""
    words = []
    for index, word in enumerate(sentence.split()):
        text, tag, governor, relation, entity = (*word.split("/"), "")[:5]
        above = None if relation == "root" else int(governor)
        lemma = verb_lemmas(text.lower())[0] if tag.startswith("V") else text.lower()
        words.append(Word(text, index, tag, lemma, above, relation, True, entity))
    return Document((project(normalise(words)),), (0,), "test")


@pytest.mark.parametrize(
    ("parse", "bad", "good"),
    [
        (  # a name is cut in two
            "Crowds/NNS/1/nsubj fill/VBP/0/root Harbour/NNP/1/dobj/FAC Bridge/NNP/1/advmod/FAC",
            "Crowds fill Harbour",
            "Crowds fill Harbour Bridge",
        ),
        (  # the modal hangs from the subject
            "Pupils/NNS/3/nsubj would/MD/2/aux soon/RB/0/advmod get/VB/0/root books/NNS/3/dobj",
            "Pupils get books",
            "Pupils would soon get books",
        ),
        (  # "and" ends the first of two phrases
            "Storms/NNS/1/nsubj close/VBP/0/root roads/NNS/1/dobj and/CC/2/cc schools/NNS/1/conj",
            "Storms close roads schools",
            "Storms close roads and schools",
        ),
        (  # the direction hangs from the verb
            "Ships/NNS/1/nsubj sink/VBP/0/root nine/CD/3/num mile/NN/1/dobj below/IN/1/prep Ely/NNP/4/pobj",
            "Ships sink nine mile",
            "Ships sink nine mile below Ely",
        ),
        (  # the main clause hangs from an aside
            "Crowds/NNS/1/nsubj visit/VBP/5/advcl Ely/NNP/1/dobj ,/,/5/punct fairs/NNS/5/nsubj "
            "begun/VBD/0/root abroad/RB/5/advmod",
            "Fairs begun abroad",
            "Crowds visit Ely",
        ),
        (  # the office is taken for a second object
            "Voters/NNS/1/nsubj elect/VBP/0/root Ruiz/NNP/1/dobj of/IN/2/prep Ely/NNP/3/pobj mayor/NN/1/dobj",
            "Voters elect Ruiz",
            "Voters elect Ruiz of Ely mayor",
        ),
        (  # a name that holds a weekday is no date
            "Shops/NNS/1/nsubj fear/VBP/0/root sales/NNS/1/dobj known/VBN/2/vmod as/IN/3/prep "
            "Black/NNP/6/nn Friday/NNP/4/pobj in/IN/3/prep Ely/NNP/7/pobj",
            "Shops fear sales known in Ely",
            "Shops fear sales known as Black Friday in Ely",
        ),
        (  # an afterthought is taken for a second subject
            "Ely/NNP/1/nsubj posts/VBZ/0/root losses/NNS/1/dobj ,/,/1/punct a/DT/5/det record/NN/1/nsubj",
            "Ely posts losses record",
            "Ely posts losses",
        ),
        (  # "as" is left beside its clause
            "Towns/NNS/1/nsubj close/VBP/0/root roads/NNS/1/dobj as/IN/1/prep rivers/NNS/5/nsubj "
            "rise/VBP/1/advcl",
            "Towns close roads as",
            "Towns close roads as rivers rise",
        ),
        (  # a clause is taken for a noun and its participle
            "Crews/NNS/1/nsubj seek/VBP/0/root survivors/NNS/1/dobj after/IN/1/prep ferries/NNS/3/pobj "
            "collided/VBN/4/vmod",
            "Crews seek survivors after ferries",
            "Crews seek survivors after ferries collided",
        ),
    ],
)
def test_word_order_holds_where_the_parse_is_wrong(model, parse, bad, good):
    doc = misparsed(parse)
    assert verdict(model, doc, bad)
    assert verdict(model, doc, good) == set()


@pytest.mark.parametrize(
    ("parse", "bad", "good"),
    [
        (  # the region is taken for the subject
            "Judges/NNS/5/npadvmod in/IN/0/prep Ely/NNP/1/pobj/GPE ,/,/5/punct England/NNP/5/nsubj/GPE "
            "jail/VBP/0/root thieves/NNS/5/dobj",
            "England jail thieves",
            "Judges in Ely, England jail thieves",
        ),
        (  # the end of an office is taken for the role of its holder
            "Voters/NNS/1/nsubj blame/VBP/0/root Director/NNP/1/dobj of/IN/2/prep Transport/NNP/6/nn "
            "Ana/NNP/6/nn/PERSON Ruiz/NNP/3/pobj/PERSON",
            "Voters blame Director of Ana Ruiz",
            "Voters blame Director of Transport Ana Ruiz",
        ),
        (  # an opening preposition has lost its object
            "At/IN/3/prep noon/NN/3/npadvmod storms/NNS/3/nsubj hit/VBP/0/root Ely/NNP/3/dobj",
            "Storms hit Ely at",
            "Storms hit Ely",
        ),
    ],
)
def test_a_mended_parse_has_no_edit_that_leads_astray(model, parse, bad, good):
    doc = misparsed(parse)
    assert verdict(model, doc, bad) is None
    assert verdict(model, doc, good) == set()


@pytest.mark.parametrize(
    ("parse", "bad", "good"),
    [
        (  # "for cheating" belongs to "banned", and hangs from "praise"
            "Fans/NNS/1/nsubj praise/VBP/0/root players/NNS/1/dobj banned/VBN/2/vmod abroad/RB/3/advmod "
            "for/IN/1/prep cheating/VBG/5/pcomp",
            "Fans praise players for cheating",
            "Fans praise players banned abroad for cheating",
        ),
        (  # the object is taken for an appositive
            "Ely/NNP/1/nsubj awards/VBZ/0/root pilots/NNS/1/iobj the/DT/5/det Air/NNP/5/nn Medal/NNP/2/appos",
            "Ely awards pilots",
            "Ely awards pilots Air Medal",
        ),
        (  # "first" hangs from a modifier
            "Towns/NNS/1/nsubj record/VBP/0/root first/JJ/3/advmod H5N1/CD/4/num cases/NNS/1/dobj "
            "in/IN/4/prep years/NNS/5/pobj",
            "Towns record first H5N1 cases",
            "Towns record first H5N1 cases in years",
        ),
        (  # what was hinted hangs from a noun
            "Ruiz/NNP/1/nsubj hints/VBZ/0/root in/IN/1/prep talks/NNS/2/pobj taxes/NNS/6/nsubj "
            "will/MD/6/aux rise/VB/3/rcmod",
            "Ruiz hints in talks",
            "Ruiz hints in talks taxes will rise",
        ),
    ],
)
def test_a_cut_that_a_wrong_parse_invites_has_a_price(model, parse, bad, good):
    doc = misparsed(parse)
    assert penalty(model, doc, bad) < penalty(model, doc, good) - 1


def test_an_announcement_of_nothing_is_no_headline(model):
    doc = misparsed("Ministers/NNS/1/nsubj announce/VBP/0/root in/IN/1/prep Ely/NNP/2/pobj")
    assert "clause" in " ".join(model.generate(doc).notes)


def test_a_participle_with_its_own_subject_keeps_its_comma(model):
    doc = misparsed(
        "Ships/NNS/1/nsubj collide/VBP/0/root ,/,/1/punct a/DT/4/det ferry/NN/5/nsubj sinking/VBG/1/advcl"
    )
    title = model.generate(doc, pin=["sinking"], min_length=1, max_length=4)
    assert title.text == "Ships collide, ferry sinking"


def test_a_label_above_the_lead_does_not_take_its_place(model):
    doc = qgkit.sample()
    (label,) = misparsed("Harbour/NNP/1/nn Bridge/NNP/0/root").sentences
    labelled = replace(doc, sentences=(label, *doc.sentences), paragraphs=(0, *doc.paragraphs))
    described = describe_words(labelled, model.scorer.frequencies, title_overlap=False)
    assert {word.place[0] for word in described if word.numbers["sentence number"] == 0} == {1}
