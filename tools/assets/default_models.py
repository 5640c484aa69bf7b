"""Train the prices of cuts, and the default headline model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from qgkit import Document, Recipe, Tree, load_corpus, storage
from qgkit.editing import EditGrammar, guards, prices
from qgkit.editing.edits import catalogue
from qgkit.editing.edits.names import Usage, person
from qgkit.editing.oracle import source_of
from qgkit.editing.phrases import Phrase, phrases_of
from qgkit.editing.scorer.reader import Position, read
from qgkit.grammar.grammar import Example
from qgkit.learning.logistic import Features, Logistic
from qgkit.models import Model
from qgkit.syntax.lexicon import is_content
from tools.assets import news

MIN_USES = 5  # of a word, before its habits count
CLOSE = 0.8  # a title teaches cuts only if its sentence has this share of its words
CREDIT = (
    "{} articles of the news corpus (collected by Baly et al. 2020), with their editors' headlines and "
    "model-written ones, and {} of Wikinews (by Wikinews contributors, CC BY 2.5)"
)


def cuts(doc: Document, title: Tree) -> Iterator[tuple[Phrase, Phrase, bool]]:
    """Each dependent that the guards leave free, of each word that the title keeps, and whether it went."""
    source = source_of(doc, title)

    def stays(phrase: Phrase) -> bool:
        content = {word.index for word in phrase.tree.words if is_content(word)}
        return not source.kept.isdisjoint(content or phrase.tree.span)

    for head in Phrase(doc.sentences[source.sentence]).walk() if source.share >= CLOSE else ():
        who = person(head)
        named = [*who.given, *who.role[-1:]] if who else []  # other edits shorten a person's name
        if who and who.role and not stays(who.role[-1]):
            named += who.role
        for dep in head.deps if head.head.index in source.kept else ():
            free = not guards.against_dropping(dep, head) and not guards.against_keeping(dep, head, False)
            joined = "-" in (
                dep.token_before,
                *(w.text for w in head.sentence_words[dep.last + 1 : dep.last + 2]),
            )
            if free and dep.relation != "cc" and dep not in named and not joined:
                yield dep, head, not stays(dep)


def learn_habits(sentences: Iterable[Phrase]) -> prices.Habits:
    """How often each word has each kind of dependent, nothing after it, and no modifier at all."""
    uses: Counter[str] = Counter()
    counts: Counter[tuple[str, str]] = Counter()
    for head in (phrase for sentence in sentences for phrase in sentence.walk()):
        if head.tag[0] in "VNJ" and head.relation not in ("nn", "amod", "aux", "auxpass"):
            deps = [dep for dep in head.deps if dep.relation not in prices.ASIDES and not dep.is_time]
            has = {"used": True, "ends": set(deps).isdisjoint(head.right), "bare": not deps}
            habits = {habit for habit, holds in has.items() if holds} | {prices.kind_of(dep) for dep in deps}
            uses[word := prices.entry(head, "")] += 1
            counts.update((word, habit) for habit in habits)
    common = ((w, habit, n) for (w, habit), n in sorted(counts.items()) if uses[w] >= MIN_USES and n > 1)
    shares = {word + habit: n / uses[word] for word, habit, n in common}
    return {name: round(share, 2) for name, share in shares.items() if share >= prices.SHARES[0]}


def judged_cuts(
    articles: Sequence[news.Labelled], grammar: EditGrammar, habits: prices.Habits
) -> Iterator[tuple[Features, Document, list[Position], bool, bool]]:
    """Each judged cut: its features, its text and corners, whether it left a full sentence, and its harm."""
    for article in articles:
        for number, full, harmful in article.judged:
            doc = article.doc
            if full:  # it was shortened on its own
                doc, number = Document((doc.sentences[number],), (0,), doc.parser), 0
            usage = Usage(doc)
            for dep in Phrase(doc.sentences[number]).walk():
                if dep.parent and dep.head.index in harmful:
                    edit = grammar.find(catalogue.deletions(dep, dep.parent))
                    assert edit
                    cut = prices.describe_cut(edit, dep, dep.parent, usage, habits)
                    yield cut, doc, [(number, index) for index in dep.corners], full, harmful[dep.head.index]


def learn_harm(
    learned: prices.Prices, labelled: Sequence[news.Labelled], grammar: EditGrammar
) -> prices.Prices:
    """Fit `suspect` on the reader's articles, and weigh the two on those that neither has seen."""
    seen = list(judged_cuts(labelled[: -news.FOR_SCORER], grammar, learned.habits))
    suspect = Logistic.fit([cut for cut, *_ in seen], [harm for *_, harm in seen], c=0.1, rarest=2)
    learned, rows, answers = replace(learned, suspect=suspect), [], []
    for cut, doc, corners, full, harm in judged_cuts(labelled[-news.FOR_SCORER :], grammar, learned.habits):
        reading = read(doc)
        for known in ([reading[corner] for corner in corners if corner in reading], []):
            rows.append(learned.opinions(cut, known, full))
            answers.append(harm)
    return replace(learned, harm=Logistic.fit(rows, answers))


def learn_prices(examples: Sequence[Example], grammar: EditGrammar) -> prices.Prices:
    """Count the habits of words in the articles, and fit the chance of each cut to their titles."""
    habits = learn_habits(sentence for doc, _ in examples for sentence in phrases_of(doc))
    rows, answers = [], []
    for doc, titles in examples:
        usage = Usage(doc)
        for dep, head, dropped in (cut for title in titles for cut in cuts(doc, title)):
            if edit := grammar.find(catalogue.deletions(dep, head)):
                rows.append(prices.describe_cut(edit, dep, head, usage, habits))
                answers.append(dropped)
    blank = Logistic({}, 0.0)
    return prices.Prices(habits, Logistic.fit(rows, answers, c=0.25, rarest=2), blank, blank)


def learn_headline(
    labelled: Sequence[news.Labelled], wikinews: Sequence[news.Labelled], grammar: EditGrammar
) -> Model:
    """The scorer learns from the articles that the reader did not see."""
    unseen: list[Example] = [
        (a.doc, [a.written, a.editor]) for a in labelled[-news.FOR_SCORER :] if a.written
    ]
    unseen += [(doc, [editor]) for doc, editor, *_ in wikinews[1::2] if source_of(doc, editor).share >= 0.6]
    recipe = Recipe.named("headline")
    return Model(
        "headline",
        grammar,
        recipe.scorer(unseen),
        recipe.defaults,
        CREDIT.format(len(labelled), len(wikinews)),
    )


def examples_of(labelled: Sequence[news.Labelled]) -> list[Example]:
    """Each article with those of its titles that stay close to one sentence."""
    return [
        (
            doc,
            [
                title
                for title in dict.fromkeys([written or editor, editor])
                if source_of(doc, title).share >= CLOSE
            ],
        )
        for doc, editor, written, *_ in labelled
    ]


def build() -> None:
    """Save the prices, and then the headline model."""
    labelled, wikinews = news.labelled(), news.with_titles(load_corpus("wikinews", split="train"))
    examples = examples_of(labelled + wikinews)
    grammar = EditGrammar.learn(examples)
    learned = learn_harm(learn_prices(examples, grammar), labelled, grammar)
    content = {name: getattr(learned, name).to_json() for name in ("made", "suspect", "harm")}
    storage.save(prices.SHIPPED, "prices", prices.VERSION, {"habits": learned.habits, **content})
    learn_headline(labelled, wikinews, grammar).save(storage.ASSETS / "headline.json.gz")
