"""The price of a cut: the chance that a headline drops this dependent of this word, if the word stays.

It is the paper's g = log(n / N) with context. What a verb needs, which adjectives matter and which shapes
show a wrong parse are all learned here, and listed nowhere.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import Any

from qgkit import storage
from qgkit.editing.edits.names import Usage
from qgkit.editing.phrases import Phrase
from qgkit.editing.scorer.reader import Reading
from qgkit.grammar.edit import Edit
from qgkit.learning.logistic import Features, Logistic
from qgkit.syntax.labels import COMPLEMENTS

SHIPPED = storage.ASSETS / "prices.json.gz"
VERSION = 1
NOISE = 0.25  # even a phrase that must stay can seem to go this often, in titles that reword
SHARES = (0.02, 0.06, 0.12, 0.25, 0.45, 0.7)  # the steps in which a share becomes a feature
ASIDES = ("cc", "conj", "appos", "parataxis", "det")

Habits = Mapping[str, float]  # such as "V accuse: prep_of" → the share of that word's uses that have one


@dataclass(frozen=True, eq=False, repr=False)
class Prices:
    """The habits of words in running text, and three models of a cut."""

    habits: Habits
    made: Logistic  # does a headline make it?
    suspect: Logistic  # did cuts like it spoil their sentences?
    harm: Logistic  # the same, from the answers of those two and of the reader

    def chances(self, cut: Features, corners: Sequence[Reading], full_sentence: bool) -> tuple[float, float]:
        """The chance that a headline makes this cut, and that it spoils the grammar or the sense."""
        odds = self.made.log_odds(cut), self.harm.log_odds(self.opinions(cut, corners, full_sentence))
        seen, harm = (1 / (1 + exp(-each)) for each in odds)
        return max((seen - NOISE) / (1 - NOISE), seen**2 / 2), harm

    def opinions(self, cut: Features, corners: Sequence[Reading], full_sentence: bool) -> Features:
        """What `harm` weighs. Beyond the reader's window, the rest counts for more."""
        row = {"made": self.made.log_odds(cut), "suspect": self.suspect.log_odds(cut), "full": full_sentence}
        if len(corners) < 4:
            return {f"unread, {name}": value for name, value in (row | {"": 1.0}).items()}
        return row | {"reader": sum(word.harm[n] for n, word in enumerate(corners)), "kept": corners[0].kept}


@cache
def shipped_prices() -> Prices:
    """The prices that every grammar of edits uses."""

    def build(data: dict[str, Any]) -> Prices:
        return Prices(
            data["habits"], *(Logistic.from_json(data[name]) for name in ("made", "suspect", "harm"))
        )

    return storage.load(SHIPPED, "prices", VERSION, build)


def entry(head: Phrase, habit: str) -> str:
    """The name under which one of a word's habits is counted. A passive verb has habits of its own."""
    passive = head.is_verb and (head.is_passive or head.relation == "vmod" and head.tag == "VBN")
    return f"{'P' if passive else head.tag[0]} {head.lemma}: {habit}"


def kind_of(dep: Phrase) -> str:
    """The habit that a dependent counts towards."""
    if dep.is_infinitive:  # parsers give it any of four relations
        return "infinitive"
    return f"{dep.relation} {dep.lemma}" if dep.relation in ("nn", "amod", "advmod") else dep.relation


def describe_cut(edit: Edit, dep: Phrase, head: Phrase, usage: Usage, habits: Habits) -> Features:
    """The features of one cut. Each but the edit's own odds is a yes or no, named by what it combines."""
    sentence, right = head.sentence_words, dep in head.right
    before, after = (sentence[i].tag if 0 <= i < len(sentence) else "" for i in (dep.first - 1, dep.last + 1))
    side = [
        d for d in (head.right if right else head.left[::-1]) if d.relation not in ASIDES and not d.is_time
    ]
    place = f"{min(side.index(dep), 2)} of {min(len(side), 3)}" if dep in side else "aside"
    known = entry(head, "used") in habits
    has, ends, bare = (
        bisect(SHARES, habits.get(entry(head, h), 0)) * known - (not known)
        for h in (kind_of(dep), "ends", "bare")
    )
    above = head.parent.parent if head.parent and head.parent.is_pp else head.parent
    wanted_above = bisect(SHARES, habits.get(entry(above, kind_of(dep)), 0)) if above and right else -1
    others = {d.relation for d in head.deps if d is not dep}
    completed = not others.isdisjoint(COMPLEMENTS)
    quotes = [sum(w.text == '"' for w in sentence[: p.head.index]) for p in (dep, head)]
    inner = next((d.word for d in dep.left if d.relation in ("mark", "aux") or d.tag[0] == "W"), "")
    facts = {
        "": "",
        "relation": dep.relation,
        "word": dep.core.lemma,
        "tags": f"{dep.core.tag} {head.tag} {head.is_passive}",
        "head": head.lemma,
        "pair": f"{head.lemma} {dep.lemma}",
        "head's role": head.relation.split("_")[0],
        "word's role": f"{dep.word if dep.is_pp else dep.tag} {head.relation}",
        "depth": min(sum(above.is_verb or above.is_pp for above in head.ancestors()), 4),
        "place": f"{place} {completed} {head.is_passive}",
        "word's place": f"{dep.word if dep.is_pp else inner} {dep in side[:1]} {completed}",
        "commas": f"{before == ','} {after == ','} {dep.is_time}",
        "seam": f"{before} {after}",
        "edges": f"{sentence[dep.first].tag} {sentence[dep.last].tag}",
        "size": bisect((1, 2, 4, 8, 14), dep.last - dep.first),
        "entities": f"{dep.core.head.entity} {head.head.entity} {dep.core.is_name} {head.is_name}",
        "has one": has,
        "has one, by kind": f"{has} {dep.is_infinitive} {completed}",
        "the word above has one": f"{wanted_above} {dep.is_infinitive}",
        "ends": f"{ends} {place} {completed}",
        "bare": f"{bare} {len(others.difference(ASIDES)) > 0}",
        "head's determiner": next(
            (d.word if d.relation == "det" else "poss" for d in head.left if d.relation in ("det", "poss")),
            "",
        ),
        "object's determiner": f"{dep.is_pp and dep.word} {bool(dep.core.left)} {dep.core.tag}",
        "ranked": any(
            d.tag in ("JJS", "JJR", "RBS") or d.head.entity == "ORDINAL" for d in (head, *head.left)
        ),
        "negated": head.is_negated or any(above.is_negated for above in head.ancestors()),
        "has a number": any(word.tag == "CD" for word in dep.tree.words) and not dep.is_time,
        "quoted": f"{quotes[0] % 2} {quotes[0] == quotes[1]}",
        "a term": usage.always_together(dep, head),
        "what is left": f"{head.is_name} {head.tag} {min(len(others - {'det'}), 2)} {head.relation[:5]}",
        "alone in a list": dep.relation == "conj" and (head.ends_in_list, bool(head.left), len(head.right)),
    }
    kind = f"{dep.relation.split('_')[0]} {'after' if right else 'before'} {head.tag[0]}"
    named = {f"{kind}, {name}: {value}": 1.0 for name, value in facts.items()}
    return named | {f"word: {dep.core.lemma}": 1.0, "odds of the edit": edit.penalty - edit.penalty_if_unused}
