"""Build one sentence's part of the forest from edits, with a CHOICE wherever one applies."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import NamedTuple

from qgkit.editing import guards
from qgkit.editing.edits import catalogue, grouping, lifting
from qgkit.editing.edits.antecedents import name_for, spelled
from qgkit.editing.edits.names import Usage
from qgkit.editing.edits.shortening import Draft, shortenings
from qgkit.editing.edits.substitution import WORDS
from qgkit.editing.edits.tense import PLAIN, Role, role_of
from qgkit.editing.edits.verbs import verb_drafts
from qgkit.editing.guards.referents import points_elsewhere
from qgkit.editing.guards.ties import ties
from qgkit.editing.phrases import Phrase
from qgkit.editing.prices import Prices, describe_cut
from qgkit.editing.scorer.reader import Position, Reading
from qgkit.grammar.edit import Edit
from qgkit.grammar.forest import Alternative, Clause, Need, Node
from qgkit.surface import Spacing, Token

HARM_WEIGHT = 12.0  # of the logarithm of the chance that a cut does no harm
# The guard `arguments` forbids a cut above this chance of harm: in a headline, and in a full sentence.
TOO_HARMFUL = 0.6, 0.22
UNHEARD_OF = 0.008  # what follows a verb, and goes less often than this, is held to the stricter limit

Parts = tuple[Node | Token, ...]


@dataclass(frozen=True)
class Context:
    """What a builder knows beyond its own sentence."""

    find: Callable[[Sequence[Edit]], Edit | None]  # the grammar's counted edit, or None if it was removed
    usage: Usage
    full_sentence: bool  # a caption keeps its articles and its tense
    prices: Prices | None = None  # without them, a cut costs what its edit does on average
    valency: frozenset[str] = frozenset()
    reading: Mapping[Position, Reading] = field(default_factory=dict)


class Option(NamedTuple):
    """An alternative, before its penalty is known."""

    parts: Parts
    edit: Edit | None = None
    breaks: tuple[str, ...] = ()


class Builder:
    """Builds the nodes for one sentence. Each phrase is built once for each role, and shared."""

    def __init__(self, spacing: Spacing, sentences: Sequence[Phrase], context: Context) -> None:
        self.spacing, self.context, self.sentences = spacing, context, sentences
        self.root, self.earlier = sentences[spacing.sentence], sentences[spacing.start : spacing.sentence]
        self._nodes: dict[tuple[Phrase, Role], Node] = {}
        self._leaves: dict[Phrase, dict[str, Node]] = defaultdict(dict)
        self._optional: dict[object, Node] = {}

    def clauses(self) -> Iterator[Clause]:
        """The sentence, and each clause that could be lifted out of it."""
        breaks = guards.against_standing_alone(self.root)
        yield Clause(self.node(self.root, Role(alone=True)), breaks=breaks)
        if edit := self._edit(catalogue.PROMOTE):
            for subject, verb, role in lifting.verbs_without_subject(self.root, self.spacing):
                both = Option((self.node(subject), self.node(verb, role)))
                node = self._choice(self.root, self.root.tree.label, [both])
                if not all(way.breaks for way in self.node(verb, role).alternatives):  # it can have a tense
                    yield Clause(node, edit.penalty, edit, breaks, verb.head.index)
        if edit := self._edit(catalogue.LIFT):
            for clause, role in lifting.inner_clauses(self.root, self.spacing):
                yield Clause(
                    self.node(clause, role), edit.penalty, edit, guards.against_standing_alone(clause)
                )

    def needs(self) -> Iterator[Need]:
        """The guards that tie one word to another. Call it after `clauses`."""
        for guard, word, others in ties(self.root, self.spacing, self.context.full_sentence):
            if not any(p.head.index in inside for p in others for inside in self.spacing.bracketed):
                one_of = tuple(node for other in others for node in self._leaves.get(other, {}).values())
                yield from (Need(guard, node, one_of) for node in self._leaves.get(word, {}).values())

    def node(self, phrase: Phrase, role: Role = PLAIN) -> Node:
        """The node for a phrase: its unchanged form, and each rewriting."""
        if (phrase, role) not in self._nodes:
            options = list(self._options(phrase, role))
            only = options[0].parts[0] if len(options) == 1 and options[0].parts else None
            if isinstance(only, Node) and not phrase.deps and phrase.tree is phrase.leaf:
                return only
            label = "S/root" if role.alone and phrase.parent else phrase.tree.label
            self._nodes[phrase, role] = self._choice(phrase, label, options)
        return self._nodes[phrase, role]

    def _options(self, phrase: Phrase, role: Role) -> Iterator[Option]:
        context = self.context
        if phrase.is_verb:
            drafts = verb_drafts(
                phrase, role, self.spacing, context.full_sentence, context.prices, self._edit
            )
        else:
            drafts = self._other_drafts(phrase)
        for draft in drafts:
            edit = self._edit(draft.edit) if draft.edit else None
            if edit or not draft.edit:
                yield Option(self._parts(phrase, draft, role), edit, draft.breaks)
        if role.alone and not role.without_subject and (edit := self._edit(catalogue.SPEAKER)):
            for speaker, said, own in lifting.speaker_for_pronoun(phrase, self.spacing):
                yield Option((self.node(speaker), self.node(said, own)), edit)

    def _other_drafts(self, phrase: Phrase) -> Iterator[Draft]:
        free = self._is_free([phrase]) and self.spacing.stands_free(phrase.head.index, phrase.head.index)
        name = free and self._edit(catalogue.NAME) and name_for(phrase, self.earlier, self.context.usage)
        for draft in shortenings(phrase, self.context.usage, self.context.full_sentence, self.spacing):
            yield replace(draft, breaks=("referents",)) if name else draft
        if name:
            yield Draft([], catalogue.NAME, {phrase.head.index: spelled(name)}, absorbed=name)
        if free and phrase.head.text in WORDS and not self.context.full_sentence:
            yield Draft(phrase.deps, catalogue.SUBSTITUTE, {phrase.head.index: WORDS[phrase.head.text]})

    def _parts(self, phrase: Phrase, draft: Draft, role: Role) -> Parts:
        """Write a draft: the head, and each group of dependents as a keep-or-drop choice."""
        placed: list[tuple[bool, float, Node]] = []
        changed = [dep for dep in draft.deps if dep.head.index in draft.changes]
        for source in [phrase, *changed] if draft.keeps_head else changed:
            if text := draft.changes.get(source.head.index, source.head.text):
                placed.append((False, source.head.index, self._leaf(source, text, draft.edit)))
        placed += [(False, word.head.index, self._leaf(word, "", draft.edit)) for word in draft.absorbed]
        deps = [dep for dep in draft.deps if dep not in changed]
        for group in grouping.groups(phrase, deps, self.spacing, self.context.full_sentence):
            nodes = tuple(self.node(dep, role_of(dep, draft.plural)) for dep in group)
            if any(dep in draft.fixed for dep in group) or not self._is_free(group):
                placed += [(False, draft.moved.get(group[0], group[0].head.index), node) for node in nodes]
                continue
            may_move = role.alone and draft.plural is not None
            may_move = may_move and grouping.reads_better_last(group, phrase, self.spacing)
            move = self._edit(catalogue.TO_END) if may_move else None
            key = (nodes, move, named := draft.deletes.get(group[-1]))
            if key not in self._optional:
                self._optional[key] = self._keep_or_drop(phrase, group, nodes, move, named)
            placed.append((move is not None, group[0].head.index, self._optional[key]))
        return tuple(node for _, _, node in sorted(placed, key=lambda entry: entry[:2]))

    def _keep_or_drop(
        self, head: Phrase, group: list[Phrase], nodes: tuple[Node, ...], move: Edit | None, named: str | None
    ) -> Node:
        main, context = group[-1], self.context
        around = (run for run in self.spacing.bracketed if main.first in run and main.head.index in run)
        bracketed = any(head.head.index not in run for run in around)
        bracketed = bracketed and main is not head.subject  # an editor's: "(Nurses) are tired"
        must_go = guards.against_keeping(main, head, bracketed)
        ways = [Option(nodes, None, must_go)]
        if (
            not context.full_sentence
            and grouping.takes_comma(group, head)
            and (comma := self._edit(catalogue.COMMA))
        ):
            mark = Token(",", self.spacing.sentence, group[0].head.index, comma.name, attached=True)
            ways.append(Option((mark, *nodes[1:]), comma, must_go))
        alternatives = [replace(alt, rule=alt.rule or move) for alt in _priced(ways)]
        if drop := self._edit(named) if named else context.find(catalogue.deletions(main, head)):
            must_stay = (
                [] if named else [g for dep in group for g in guards.against_dropping(dep, head, bracketed)]
            )
            decided = named or must_stay or must_go
            chance, harm = (drop.chance, 0.0) if decided else self._chances(drop, main, head)
            expected = main.is_pp and f"{head.tag[0]} {head.lemma} {main.word}" in context.valency
            strict = context.full_sentence or (chance < UNHEARD_OF and head.is_verb and main in head.right)
            determiner = context.full_sentence and main.relation in ("det", "poss")
            if harm > TOO_HARMFUL[strict] or determiner or (expected and not must_go):
                must_stay.append("arguments")
            dropped = log(chance) + HARM_WEIGHT * log(1 - harm) if must_stay or not must_go else 0.0
            if not must_stay and not must_go:  # a choice that the guards have made costs nothing
                alternatives = [replace(alt, penalty=alt.penalty + log(1 - chance)) for alt in alternatives]
            alternatives.append(Alternative((), dropped, drop, tuple(dict.fromkeys(must_stay))))
        return Node(self.spacing.sentence, main.path, main.tree, main.tree.label, tuple(alternatives), True)

    def _chances(self, drop: Edit, dep: Phrase, head: Phrase) -> tuple[float, float]:
        """The chance of this cut, and of its doing harm."""
        if (prices := self.context.prices) is None:
            return drop.chance, 0.0
        cut = describe_cut(drop, dep, head, self.context.usage, prices.habits)
        corners = filter(None, (self.context.reading.get((self.spacing.sentence, i)) for i in dep.corners))
        chance, harm = prices.chances(cut, list(corners), self.context.full_sentence)
        return chance, harm * (drop.kind == "deletion")  # dropping an article is style, and was never judged

    def _choice(self, phrase: Phrase, label: str, options: Sequence[Option]) -> Node:
        # A phrase of one word shares its path with that word, whose salience must count only once.
        optional = phrase.tree is phrase.leaf
        return Node(self.spacing.sentence, phrase.path, phrase.tree, label, _priced(options), optional)

    def _leaf(self, phrase: Phrase, text: str, edit: str) -> Node:
        """One spelling of a word. With no text it writes nothing, and still earns the word's salience."""
        spellings = self._leaves[phrase]
        if text not in spellings:
            word = Alternative(())
            if text and text == (token := self.spacing.token(phrase.head)).text:
                word = Alternative((token,), breaks=("referents",) if points_elsewhere(phrase) else ())
            elif text:
                word = Alternative((replace(token, text=text, rule=edit),))
            number, leaf = self.sentences.index(phrase.sentence), phrase.leaf
            spellings[text] = Node(number, phrase.leaf_path, leaf, leaf.label, (word,))
        return spellings[text]

    def _edit(self, name: str) -> Edit | None:
        return self.context.find([catalogue.BY_NAME[name]])

    def _is_free(self, group: Sequence[Phrase]) -> bool:
        return self.spacing.stands_free(group[0].first, group[-1].last)


def _priced(options: Sequence[Option]) -> tuple[Alternative, ...]:
    """Give each option its edit's penalty, and the unchanged one the rest. A forced option is free."""
    allowed = [option for option in options if not option.breaks]
    unchanged = sum(option.edit.penalty_if_unused for option in allowed if option.edit)
    return tuple(
        Alternative(
            o.parts, 0.0 if allowed == [o] else o.edit.penalty if o.edit else unchanged, o.edit, o.breaks
        )
        for o in options
    )
