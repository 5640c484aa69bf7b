"""What each ingredient of the default model adds, on the first 150 articles of the news dev split.

QGKIT_DATA=folder python -m benchmarks.ingredients
"""

from dataclasses import replace

import qgkit
from qgkit.editing.edits import catalogue
from qgkit.editing.guards import GUARDS
from qgkit.evaluation import System, evaluate
from tools.assets.news import opening

MEANING = ("voice", "negation", "modality", "conditions", "qualifiers", "scope", "claims")


def main() -> None:
    model, paper = qgkit.load_model("headline"), qgkit.load_model("headline-2010")
    articles = [replace(a, parsed=opening(a)) for a in qgkit.load_corpus("news", split="dev")[:150]]

    def without(kind: str) -> object:
        return model.with_grammar(model.grammar.without(*(e.name for e in catalogue.STYLE if e.kind == kind)))

    def words_only(doc: qgkit.Document) -> object:
        return model.generate(doc, salience=replace(model.salience(doc), news={}))

    systems = {
        "`headline`": model,
        "without clause scores": words_only,
        "with λ = 0": System(model, lam=0),
        "with the grammar guards off": System(model, guards_off=[g for g in GUARDS if g not in MEANING]),
        "with the meaning guards off": System(model, guards_off=MEANING),
        "with the paper's SVM for the scorer": replace(model, scorer=paper.scorer),
        "without style edits": without("style"),
        "without topic labels": model.with_grammar(model.grammar.without(catalogue.TOPIC)),
        "without lifting": without("lifting"),
    }
    results = evaluate(systems, articles)
    print("| Model | ROUGE-1 F1 | ROUGE-2 F1 |\n|---|---|---|")
    for name in results.systems:
        rouge1, rouge2 = (results.score(name, measure).mean for measure in ("rouge1", "rouge2"))
        print(f"| {name} | {rouge1:.1f} | {rouge2:.1f} |")


if __name__ == "__main__":
    main()
