"""Stems and stop words. Nothing here needs a download."""

import builtins
import gzip
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from qgkit.errors import QGError
from qgkit.syntax.tree import Word

# The closed word classes of English. Only these may appear as fixed text in a learned rule.
STOP_WORDS = frozenset(
    """
    a an the this that these those some any each every all both either neither no another such
    i me my we us our you your he him his she her it its they them their itself himself herself themselves
    who whom whose which what when where why how there here
    about above across after against along amid among around as at before behind below between beyond by
    despite down during for from in inside into near of off on onto out outside over per since than through
    throughout to toward towards under until up upon via with within without
    and but or nor so yet if because although though while whether unless whereas
    am is are was were be been being has have had having do does did
    can could may might must shall should will would not n't 's ’s n’t 're 've 'll 'd 'm
    also just very too then
    """.split()  # noqa: SIM905 (easier to read as text)
)


@cache
def _stemmer() -> Callable[[str], str]:
    return _nltk_module("nltk.stem.porter").PorterStemmer().stem


def _nltk_module(name: str) -> Any:
    """One file of NLTK, run on its own. `import nltk` loads the whole toolkit, which takes over a second."""

    def load(wanted: str, *rest: Any) -> Any:
        return _nltk_module(wanted) if wanted == "nltk.stem.api" else __import__(wanted, *rest)

    loader = SourceFileLoader(name, str(_folder_of("nltk").parent.joinpath(*name.split("."))) + ".py")
    module = ModuleType(name)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": load}
    loader.exec_module(module)
    return module


def _folder_of(package: str) -> Path:
    """Where a package is installed, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise QGError(f"{package} is not installed. Run: pip install {package}")
    return Path(spec.origin).parent


@lru_cache(maxsize=100_000)
def stem(text: str) -> str:
    """The stem, in lower case, by NLTK's extended Porter stemmer. Porter's own makes "dying" into "dy".

    >>> stem("Closes"), stem("closed"), stem("dying")
    ('close', 'close', 'die')
    """
    text = unicodedata.normalize("NFC", text).casefold()
    return _stemmer()(text.replace(".", "") if text[:1].isalpha() else text)  # "U.S." is "US"


def is_content(word: Word) -> bool:
    """Is this a word with a meaning of its own: neither a stop word nor punctuation?"""
    if word.text.lower() in STOP_WORDS:
        return word.tag.startswith("NNP") and word.text != word.text.lower()  # "US", "May"
    return any(c.isalnum() for c in word.text)


def stems(text: str) -> tuple[str, ...]:
    """The stems of the words in plain text, split at spaces and hyphens.

    >>> stems("Zürich's long-running strikes")
    ('zürich', 'long', 'run', 'strike')
    """
    text = re.sub(r"['’]s\b", "", unicodedata.normalize("NFC", text))
    return tuple(stem(word) for word in re.findall(r"\w+(?:[.,'’]\w+)*", text))


def verb_lemmas(form: str) -> tuple[str, ...]:
    """The verbs that a lower-case word can be a form of, likeliest first.

    >>> verb_lemmas("found"), verb_lemmas("ferryman")
    (('find', 'found'), ())
    """
    return tuple(filter(None, _verb_forms().get(form, "").split("/")))


def past_tense(verb: str) -> str:
    """A verb's simple past. It is empty for an unknown verb, and where the sense decides: "lay" or "lied".

    >>> past_tense("undergo"), past_tense("lie")
    ('underwent', '')
    """
    found = re.search(rf"\n{re.escape(verb)},verb,([^,]+)", _table("infl"))
    forms = found[1].split("/") if found else [""]
    return forms[0] if len({form[:3] for form in forms}) == 1 else ""


@cache
def dictionary() -> frozenset[str]:
    """Every form of every English noun, verb, adjective and adverb that LemmInflect knows."""
    return frozenset(re.findall(r"^[^,]+", _table("lemma"), re.MULTILINE))


@cache
def _verb_forms() -> dict[str, str]:
    return dict(re.findall(r"^(.+),verb,(\S+)", _table("lemma"), re.MULTILINE))


@cache
def _table(name: str) -> str:
    # LemmInflect's own look-up would import spaCy, which takes seconds, so its tables are read directly.
    table = _folder_of("lemminflect") / "resources" / f"{name}_lu.csv.gz"
    return gzip.decompress(table.read_bytes()).decode()
