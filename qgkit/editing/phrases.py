"""A flat view of a merged tree: each head word with all its dependents, however the VPs and NPs nest."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from qgkit.editing import repairs
from qgkit.editing import word_classes as words
from qgkit.syntax import HEAD, Document, Path, Tree, Word
from qgkit.syntax.labels import AUXILIARIES, FINITE_TAGS, SUBJECTS, is_punctuation

CLOCK_TIME = re.compile(r"\d{1,2}:\d\d(am|pm)?|\d{1,2}(\.\d\d)?(am|pm)", re.IGNORECASE)
PARTICIPLE_ENDINGS = ("ken", "ven", "ten", "den", "zen", "wn", "gun")
YEAR = re.compile(r"(1[5-9]|20)\d\d")


class Phrase:
    """The largest phrase that one word heads."""

    def __init__(self, tree: Tree, path: Path = (), parent: Phrase | None = None) -> None:
        self.tree, self.path, self.parent = tree, path, parent
        self.head: Word = tree.head
        self.relation = tree.relation
        self.word, self.lemma, self.tag = self.head.text.lower(), self.head.lemma.lower(), self.head.tag
        self.deps: list[Phrase] = []
        while tree.children:
            for i, child in enumerate(tree.children):
                if child.relation != HEAD and not is_punctuation(child.head):
                    self.deps.append(Phrase(child, (*path, i), self))
            step = next(i for i, child in enumerate(tree.children) if child.relation == HEAD)
            tree, path = tree.children[step], (*path, step)
        self.leaf, self.leaf_path = tree, path
        self.deps.sort(key=lambda dep: dep.head.index)
        self.left = [dep for dep in self.deps if dep.head.index < self.head.index]
        self.right = self.deps[len(self.left) :]
        self.first: int = self.left[0].first if self.left else self.head.index
        self.last: int = self.right[-1].last if self.right else self.head.index
        repairs.mend(self)

    def walk(self) -> Iterator[Phrase]:
        """This phrase and all those inside it."""
        yield self
        for dep in self.deps:
            yield from dep.walk()

    def ancestors(self) -> Iterator[Phrase]:
        """The phrases around this one, nearest first."""
        above = self.parent
        while above:
            yield above
            above = above.parent

    def dep(self, relations: str | Collection[str]) -> Phrase | None:
        """The first dependent with this relation, or with one of these."""
        wanted = (relations,) if isinstance(relations, str) else relations
        return next((dep for dep in self.deps if dep.relation in wanted), None)

    def mentions(self, word_class: Collection[str]) -> bool:
        """Is any word of this phrase in the class?"""
        return any(word.text.lower() in word_class for word in self.tree.words)

    @property
    def subject(self) -> Phrase | None:
        """This clause's own subject."""
        return self.dep(SUBJECTS)

    @property
    def ends_in_list(self) -> bool:
        """Does the head run straight into "and", with nothing of its own after it?"""
        return any(dep.relation in ("cc", "conj") for dep in self.right[:1])

    @property
    def sentence(self) -> Phrase:
        """The whole sentence that this phrase is in."""
        return self.parent.sentence if self.parent else self

    @property
    def sentence_words(self) -> Sequence[Word]:
        """Every word of that sentence."""
        return self.sentence.tree.words

    @property
    def token_before(self) -> str:
        """The word or mark just before this phrase, within its parent."""
        around = self.parent.tree.words if self.parent else self.tree.words
        at = self.first - 1 - around[0].index
        return around[at].text if 0 <= at < len(around) else ""

    @property
    def follows_comma(self) -> bool:
        """Does a comma, a dash or a bracket part this phrase from the one before it?"""
        return self.token_before in (",", "(", "—")

    @property
    def corners(self) -> tuple[int, int, int, int]:
        """The words around a cut of this phrase: its head, its first, the one before, and its governor."""
        return self.head.index, self.first, max(self.first - 1, 0), (self.parent or self).head.index

    @cached_property
    def auxiliaries(self) -> list[Phrase]:
        """The auxiliaries before the verb, "to" included."""
        return [dep for dep in self.left if dep.relation in AUXILIARIES]

    @property
    def first_verb(self) -> Phrase:
        """The word that shows the tense: the first auxiliary, or else the verb itself."""
        return self.auxiliaries[0] if self.auxiliaries else self

    @property
    def is_infinitive(self) -> bool:
        """Does the head come with a "to"?"""
        return any(aux.tag == "TO" for aux in self.auxiliaries)

    @property
    def is_verb(self) -> bool:
        """Is the head a verb?"""
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_noun(self) -> bool:
        """Is the head a noun, or something that stands where one would?"""
        nominal = self.relation in ("nsubj", "nsubjpass", "dobj", "pobj", "attr")
        return self.tag.startswith(("NN", "CD", "PRP")) or (nominal and not self.is_verb and not self.is_pp)

    @property
    def is_pp(self) -> bool:
        """Is this a prepositional phrase?"""
        return self.relation.startswith(("prep_", "agent")) or (self.tag == "IN" and bool(self.right))

    @property
    def is_name(self) -> bool:
        """Is the head a capitalised word of a name?"""
        capital = self.head.text[0].isupper()
        proper = self.tag.startswith("NNP") and (capital or self.word in words.NAME_PARTICLES)
        return proper or (capital and self.head.index > 0)

    @property
    def is_finite(self) -> bool:
        """Does this clause have a tense?"""
        first = self.first_verb
        if first is self and self.word.endswith(PARTICIPLE_ENDINGS) and self.tag != "VBP":
            return False  # "taken" is a participle, whatever its tag
        subject = self.dep("nsubj") if first is self and self.relation == "root" else None
        mistagged = subject and (
            (self.tag in ("VBN", "VB") and not subject.dep(("vmod", "rcmod")))
            or (self.tag == "VB" and subject.tag == "NNS")
        )
        return first.tag in FINITE_TAGS or bool(mistagged)

    @property
    def is_passive(self) -> bool:
        """Is the verb passive? Parsers mislabel the auxiliary at times, so its lemma counts too."""
        under_be = bool(self.auxiliaries) and self.auxiliaries[-1].lemma in ("be", "get")
        return bool(self.dep(("auxpass", "nsubjpass", "agent"))) or (under_be and self.tag in ("VBN", "VBD"))

    @property
    def is_negated(self) -> bool:
        """Is this clause denied, by "not" or by a subject such as "no one"?"""
        denied = [*self.deps, *(self.subject.left if self.subject else ())]
        return any(dep.word in words.NEGATIONS | {"nobody", "nothing"} and not dep.is_pp for dep in denied)

    @property
    def core(self) -> Phrase:
        """The phrase itself, or the object of its prepositions."""
        inner = self.dep(("pobj", "pcomp")) or next((d for d in self.right if d.is_pp), None)
        return inner.core if inner and self.is_pp else self

    @cached_property
    def is_time(self) -> bool:
        """Does this phrase say when: "on Monday", "last week", "at 9 am"?"""
        core = self.core
        if self.relation == "prep_as" and self.dep("pobj"):  # "known as Black Monday"
            return False
        moment = core.word in words.MOMENTS | words.CLOCK | {"ago", "earlier", "recently"}
        if moment or CLOCK_TIME.fullmatch(core.word):
            return True
        if core.lemma in words.PERIODS or core.word == "time":
            return any(
                d.word in ("last", "this", "next", "local", "past", "recent", "coming", "early", "same")
                or (core.word == "time" and d.is_name)
                for d in core.left
            )
        dated = YEAR.fullmatch(core.word) or (core.word in words.MONTHS and core.is_name)
        return bool(dated) or (core.tag in ("CD", "NN") and any(d.word in words.MONTHS for d in core.deps))

    def __repr__(self) -> str:
        return f"Phrase({self.tree.label}: {self.tree.text})"


def phrases_of(doc: Document) -> tuple[Phrase, ...]:
    """The flat view of each sentence."""
    return tuple(map(Phrase, doc.sentences))
