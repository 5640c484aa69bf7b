"""One grammar serves every route only if the routes give the same tree."""

import sys

import pytest
from parsing_examples import EXAMPLES, conllu, penn, text

from qgkit.errors import QGError
from qgkit.parsing import from_stanza, parse, parse_sentence, read_conllu, spacy_route, stanza_route


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QGKIT_CACHE", str(tmp_path / "cache"))


def stanza_document(examples, constituency=True):
    from stanza.models.constituency.tree_reader import read_trees
    from stanza.utils.conll import CoNLL

    doc = CoNLL.conll2doc(input_str="".join(map(conllu, examples)))
    for sentence, example in zip(doc.sentences, examples if constituency else [], strict=False):
        sentence.constituency = read_trees(penn(example))[0]
    return doc


@pytest.mark.parametrize("example", EXAMPLES, ids=text)
def test_every_route_gives_the_same_tree(example, tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(example))
    (tmp_path / "a.ptb").write_text(penn(example))
    spacy_tree = parse_sentence(text(example))
    for doc in (
        read_conllu(tmp_path / "a.conllu"),
        read_conllu(tmp_path / "a.conllu", tmp_path / "a.ptb"),
        from_stanza(stanza_document([example])),
        from_stanza(stanza_document([example], constituency=False)),
    ):
        assert repr(doc.sentences[0]) == repr(spacy_tree)
        assert doc.text == text(example)


def test_stanza_phrases_win_over_the_projection():
    flat = "(S (NNS Ferries:2:nsubj) (VBP stop:0:root))"
    assert (
        repr(from_stanza(stanza_document([flat])).sentences[0]) == "(S/root (NNS/nsubj Ferries) (VBP/– stop))"
    )


def test_stanza_paragraphs_and_entities():
    source = stanza_document(EXAMPLES[:3])
    source.sentences[1].tokens[-1].spaces_after = "\n\n"
    source.sentences[1].tokens[0].ner = "B-PERSON"
    source.sentences[1].tokens[2].ner = "O"
    doc = from_stanza(source)
    assert (doc.parser, doc.paragraphs) == ("stanza", (0, 0, 1))
    assert [word.entity for word in doc.sentences[1].words[:3]] == ["PERSON", "", ""]


def test_stanza_documents_that_cannot_be_merged():
    import stanza

    for doc, advice in (
        ("Ferries stop.", "takes a stanza.Document, not str"),
        (stanza.Document([], text="Ferries stop."), "no sentences"),
        (stanza.Document([[{"id": 1, "text": "Stop"}]]), "Sentence 1.*depparse"),
    ):
        with pytest.raises(QGError, match=advice):
            from_stanza(doc)


@pytest.mark.parametrize("resources", [None, "{", "{}", '{"en": {"packages": {"default": {"pos": "x"}}}}'])
def test_missing_stanza_models(resources, tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("went to the network"))
    if resources:
        (tmp_path / "resources.json").write_text(resources)
    with pytest.raises(QGError, match=r"stanza\.download\('en'"):
        parse("Ferries stop.", parser="stanza")


@pytest.mark.parametrize("route", [spacy_route, stanza_route])
def test_missing_package(route, monkeypatch):
    name = route.__name__.rpartition(".")[2].removesuffix("_route")
    monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.setattr(route, "_pipeline", route._pipeline.__wrapped__)
    with pytest.raises(QGError, match=f"pip install {name}"):
        parse("Ferries stop.", parser=name)


def test_a_parse_is_cached_and_a_damaged_entry_is_replaced(tmp_path, monkeypatch):
    doc = parse("Ferries stopped.\n\nBuses ran.")
    (entry,) = (tmp_path / "cache").rglob("*.gz")
    entry.write_bytes(entry.read_bytes()[:20])
    assert parse("Ferries stopped.\n\nBuses ran.") == doc
    monkeypatch.setattr(spacy_route, "parse_paragraphs", lambda *_: pytest.fail("parsed again"))
    assert parse("Ferries stopped.\n\nBuses ran.") == doc


def test_an_over_long_sentence_is_skipped_with_a_note(monkeypatch):
    monkeypatch.setattr("qgkit.syntax.labels.MAX_SENTENCE_WORDS", 8)
    long = "The donors were Ann, Tom, Lee, Kim and Jo."
    for _ in ("parsed", "cached"):
        doc = parse(f"Ferries stopped.\n\n{long}\n\nBuses ran.")
        assert (doc.text, doc.paragraphs) == ("Ferries stopped.\n\nBuses ran.", (0, 1))
        assert len(doc.notes) == 1 and "Skipped" in doc.notes[0] and "The donors were" in doc.notes[0]
    with pytest.raises(QGError, match="the limit is 8"):
        parse(long)


def test_a_surname_alone_is_still_the_person():
    doc = parse("Ana Trump opened the mill. Trump hired ten weavers. The Trump Foundation paid.")
    kinds = [word.entity for tree in doc.sentences for word in tree.words if word.text == "Trump"]
    assert kinds == ["PERSON", "PERSON", "ORG"]
