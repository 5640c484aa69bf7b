"""Story highlights: a scorer learned from editors' highlights, and two kinds of row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from qgkit import storage
from qgkit.editing import EditGrammar, WordScorer
from qgkit.errors import Infeasible
from qgkit.grammar.grammar import Example
from qgkit.ilp import Program, Settings, Title
from qgkit.ilp.open import OpenProgram
from qgkit.models import Model, Recipe, load_model
from qgkit.models.tasks.task import Knob, Task
from qgkit.syntax import Tree
from qgkit.syntax.lexicon import is_content, stem

SHORTEST, USUAL, LONGEST = 6, 12, 20  # words in a highlight; the whole may have USUAL words for each
OPENING = 600  # words. Highlights come from these, and the rest only shows which words matter.
BONUS = 1.0  # for each highlight. It outweighs their words, but not a very unlikely cut.
LONG_AGO = re.compile(r"\b(last year|(month|year)s? ago|(in|of) (19|20)\d\d)\b", re.IGNORECASE)


def learn_scorer(examples: Sequence[Example], **options: Any) -> WordScorer:
    """A word scores its chance of being anywhere in the editor's highlights, so they count as one title.

    A second title has only their content words. That halves the score of "the", which would else come first.
    """
    joined: list[Example] = []
    for doc, titles in examples:
        leaves = [leaf for title in titles for _, leaf in title.walk() if leaf.word]
        parts = leaves, [leaf for leaf in leaves if is_content(leaf.head)] or leaves
        joined.append((doc, [Tree("X", "root", tuple(part)) for part in parts]))
    return WordScorer.learn(joined, price=0.1, **options)


RECIPE = Recipe(
    "highlights",
    grammar=partial(EditGrammar.learn, full_sentence=True),
    scorer=learn_scorer,
    defaults=Settings(min_length=1, max_length=4 * USUAL, lam=0.18, max_sentences=4),
)


def sets_context(phrase: Tree, parent: Tree) -> bool:
    """A highlight is read alone, so it keeps what reverses its point, or puts it in another time or place."""
    if phrase.relation == "cc":
        return phrase.text == "but"
    adverbial = phrase.relation.startswith(("prep", "adv", "npadv")) and parent.head.tag.startswith("VB")
    return phrase.text.lower() in ("there", "then") or adverbial and bool(LONG_AGO.search(phrase.text))


def each_is_short(ilp: OpenProgram) -> None:
    """A statement gives at most one highlight, within the bounds. A question or a label gives none."""
    texts = (tree.text.rstrip("\"')") for tree in ilp.forest.doc.sentences)
    statements = [text.endswith((".", "!")) and ": " not in text for text in texts]
    for number in {clause.node.sentence for clause in ilp.forest.clauses}:
        used = sum(map(ilp.variable, ilp.forest.sentence(number).clauses))
        ilp.model.addCons(used <= int(statements[number] or not any(statements)))
        ilp.model.addCons(ilp.length(number) <= LONGEST * used)
        ilp.model.addCons(ilp.length(number) >= SHORTEST * used)


def nothing_twice(ilp: OpenProgram) -> None:
    """Two highlights never link the same two words, and no word is in three."""
    places: dict[tuple[str, ...], dict[int, Any]] = defaultdict(dict)
    for number in {clause.node.sentence for clause in ilp.forest.clauses}:
        tree = ilp.forest.doc.sentences[number]
        for word in filter(is_content, tree.words):
            written = ilp.written(number, word.index)
            places[stem(word.lemma),].setdefault(number, written)
            if word.governor is not None and word.relation != "nn":
                above = tree.words[word.governor]
                places[stem(word.lemma), stem(above.lemma)].setdefault(number, written)
    for words, uses in places.items():
        if len(uses) > (most := 3 - len(words)):
            ilp.model.addCons(sum(uses.values()) <= most)


def opening(program: Program) -> Program:
    """The program over the sentences that start within the first OPENING words."""
    sentences = program.forest.doc.sentences
    count = 1 + sum(n < OPENING for n in accumulate(len(tree.text.split()) for tree in sentences[:-1]))
    forest = program.forest.only(c for c in program.forest.clauses if c.node.sentence < count)
    note = f"Highlights come from the opening: the first {count} of {len(sentences)} sentences."
    return replace(program, forest=forest, notes=(note,)) if count < len(sentences) else program


class Highlights(Title, Sequence[Title]):
    """The one solution as a `Title`, and as a sequence of them: one for each highlight."""

    def __getitem__(self, index: Any) -> Any:
        assert self.solution
        parts = [replace(self.solution, clauses=(clause,)) for clause in self.solution.clauses]
        return [replace(Title.of(part), notes=()) for part in parts][index]

    def __len__(self) -> int:
        return len(self[:])

    def __str__(self) -> str:
        return "\n".join(f"- {title.text}" for title in self)


class Highlighter(Task):
    """Chooses `n` highlights together."""

    knob = Knob("n", 4, 1, 20)

    def fit(self, program: Program, n: int) -> Program:
        clauses = program.forest.clauses
        asides = {c.verb: -10 * BONUS for c in clauses if c.node.source.relation == "advcl"}  # "when it fell"
        bonuses = {c.verb: BONUS for c in clauses} | asides
        program = replace(opening(program), salience=replace(program.salience, news=bonuses))
        return program.changing(max_sentences=n, max_length=max(n * USUAL, LONGEST))

    def generate(self, doc: Any, **options: Any) -> Highlights:
        try:
            solution = super().generate(doc, **options).solution
        except Infeasible as error:
            if "pin" in error.conflict:
                message = f"{error} Highlights come from the first {OPENING} words."
                raise Infeasible(message, error.conflict, error.fixes) from None
            if error.conflict != ("each is short",):
                raise
            others = tuple(rows for rows in self.constraints if rows.name not in error.conflict)
            one = replace(self, constraints=others).generate(doc, **options | {"n": 1})
            note = f"Only one highlight: no statement can be written in {SHORTEST} to {LONGEST} words."
            return replace(one, notes=(*one.notes, note))
        assert solution
        found, wanted = Highlights(**vars(Title.of(solution))), solution.task.settings.max_sentences
        note = f"Only {len(found)} of {wanted} highlights: no other sentence stands alone, fits and is new."
        return found if len(found) == wanted else replace(found, notes=(*found.notes, note))


def load(trained: Model | None = None) -> Model:
    """The model called "highlights", or the same task over your own `qgkit.train(corpus, recipe=RECIPE)`."""
    trained = trained or load_model(storage.ASSETS / "highlights.json.gz")
    short = trained.with_guard("context", sets_context).with_constraint("each is short", each_is_short)
    return Highlighter.of(short.with_constraint("nothing twice", nothing_twice), name="highlights")
