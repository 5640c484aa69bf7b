"""The spaCy route: dependencies from `en_core_web_md` and a second pass, projected to phrases."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib import metadata
from typing import Any

from qgkit.errors import QGError
from qgkit.parsing.annotated import merged_tree, within_limits
from qgkit.parsing.second_pass import reparse
from qgkit.parsing.second_pass.inputs import passages
from qgkit.syntax import Tree, Word, project
from qgkit.syntax.labels import normalise
from qgkit.syntax.punctuation import has_stop

MODEL = "en_core_web_md"
SERIES = "3.8"  # the second pass reads this model's inner vectors, which mean nothing in another series
OPENING = 3  # nearly every headline comes from these sentences, and the second pass is slower than the first
LEMMA_STEPS = ["attribute_ruler", "lemmatizer"]  # they read the tags, so they wait for the second pass

# spaCy's relations are Stanford's, but for these.
RELATIONS = {
    "ROOT": "root",
    "compound": "nn",
    "nmod": "nn",
    "nummod": "num",
    "relcl": "rcmod",
    "acl": "vmod",
    "dative": "iobj",
    "case": "possessive",
    "oprd": "xcomp",
    "intj": "dep",
    "meta": "dep",
}


@cache
def _pipeline() -> Any:
    download = f"python -m spacy download {MODEL}\nUntil then, qgkit.sample() gives articles already parsed."
    try:
        import spacy

        pipeline: Any = spacy.load(MODEL)
    except ImportError:
        raise QGError(f"spaCy is not installed. Run: pip install spacy\nThen: {download}") from None
    except OSError:
        raise QGError(f"spaCy's English model is not installed. Run: {download}") from None
    if not (version := pipeline.meta["version"]).startswith(f"{SERIES}."):
        raise QGError(f"qgkit needs version {SERIES} of {MODEL}, and this is {version}. Run: {download}")
    rules = pipeline.tokenizer.rules | {"al.": [{"ORTH": "al."}]}  # "et al." ends no sentence
    del rules["m."]  # and "fell to £240m." does
    pipeline.tokenizer.rules = rules
    return pipeline


def version() -> str:
    """What identifies this parser's output in the cache, found without loading it."""
    return metadata.version(MODEL)


def parse_paragraphs(
    paragraphs: Sequence[str], skipped: list[str] | None = None, own: Any = None, *, opening: int = OPENING
) -> list[list[Tree]]:
    """The trees of each paragraph's sentences. The first `opening` sentences get the second pass.

    The parse of a user's `own` pipeline is taken as it comes.
    """
    if own:
        docs = list(map(_checked, own.pipe(paragraphs)))
        return [within_limits(partial(tree_of, own=own), doc.sents, skipped) for doc in docs]
    docs = list(first_pass(paragraphs))
    for doc in docs:
        again = passages(doc)[:opening] if opening else []
        opening -= len(again)
        reparse(again)
    _mark_surnames(docs)
    return [within_limits(tree_of, _with_lemmas(doc).sents, skipped) for doc in docs]


def _mark_surnames(docs: Sequence[Any]) -> None:
    """A person's surname is that person wherever it stands alone. spaCy often takes it for a firm's name."""
    people = (name for doc in docs for name in doc.ents if name.label_ == "PERSON")
    names = ([token.text for token in name if token.text.istitle() or token.tag_ == "NNP"] for name in people)
    surnames = {name[-1] for name in names if len(name) > 1}
    for token in (token for doc in docs for token in doc if token.text in surnames and token.tag_ == "NNP"):
        continues = any(after.ent_iob_ == "I" for after in token.doc[token.i + 1 : token.i + 2])
        if token.ent_iob_ != "I" and not continues:
            token.ent_type_ = "PERSON"


def parse_sentence(text: str, own: Any = None) -> Tree:
    """Parse text that is known to be one sentence, such as a headline."""
    if own:
        return tree_of(_checked(own(_as_one_sentence(own.make_doc(text))))[:], own)
    # The second pass learned from whole sentences, not from headlines or phrases.
    return parse_tokens(_pipeline().make_doc(text), again=has_stop(text))


def parse_tokens(doc: Any, *, again: bool) -> Tree:
    """Parse the tokens of a spaCy document as one sentence, with or without the second pass."""
    (doc,) = first_pass([_as_one_sentence(doc)])
    if again:
        reparse([doc[:]], one_sentence=True)
    return tree_of(_with_lemmas(doc)[:])


def _as_one_sentence(doc: Any) -> Any:
    """Tell the parser to start no second sentence among these tokens."""
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def first_pass(texts: Sequence[Any]) -> Iterator[Any]:
    """spaCy's own tags, dependencies and entities for each text."""
    return _pipeline().pipe(texts, batch_size=32, disable=LEMMA_STEPS)


def _with_lemmas(doc: Any) -> Any:
    for step in LEMMA_STEPS:
        doc = _pipeline().get_pipe(step)(doc)
    return doc


def _checked(doc: Any) -> Any:
    for annotation, component in (("DEP", "parser"), ("TAG", "tagger")):
        if not doc.has_annotation(annotation):
            raise QGError(f"It has no {component}. Load it with one, as in spacy.load('{MODEL}').")
    return doc


def tree_of(span: Any, own: Any = None) -> Tree:
    """The tree of a parsed span. A user's `own` pipeline may give Universal Dependencies."""
    labels = (own.pipe_labels.get("parser") or [token.dep_ for token in span.doc]) if own else []
    universal = "obl" in labels or "obj" in labels
    words = [
        Word(
            text=token.text,
            index=token.i - span.start,
            tag=token.tag_,
            lemma=token.lemma_ or token.lower_,
            governor=None if token.head.i == token.i else token.head.i - span.start,
            relation=token.dep_.lower() if universal else _relation(token),
            space_after=bool(token.whitespace_) or token.i == span.end - 1,
            entity=token.ent_type_,
        )
        for token in span
    ]
    return merged_tree(words, None) if universal else project(normalise(words))


def _relation(token: Any) -> str:
    if token.dep_ == "dative" and token.tag_ in ("IN", "TO"):
        return "prep"
    return RELATIONS.get(token.dep_, token.dep_)
