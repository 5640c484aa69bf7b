"""The parse cache: one file for each text, so that many processes can share it without locks."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress

from qgkit import storage
from qgkit.errors import QGError
from qgkit.syntax import Document
from qgkit.syntax.document import document_from_json, document_to_json

VERSION = 1
TREES_REVISION = 6  # raise it whenever the same parse would give different trees


def cached(key: object, parse: Callable[[], Document]) -> Document:
    """The document stored under `key`. A missing or damaged entry is parsed and stored afresh."""
    digest = hashlib.sha256(json.dumps([TREES_REVISION, key]).encode()).hexdigest()
    path = storage.cache_folder() / "parses" / digest[:2] / f"{digest[2:34]}.json.gz"
    with suppress(QGError):
        return storage.load(path, "parse", VERSION, document_from_json)
    doc = parse()
    with suppress(QGError):  # a cache that cannot be written costs only time
        storage.save(path, "parse", VERSION, document_to_json(doc))
    return doc
