"""The catalogue of edits. Their counts are learned; their names and meanings are fixed here."""

from qgkit.editing import word_classes as words
from qgkit.editing.edits.tense import FUTURE, NO_BE, PARTICIPLE, PERFECT, PRESENT, UNSHIFT
from qgkit.editing.phrases import Phrase
from qgkit.grammar.edit import Edit
from qgkit.surface.text import LABEL

NO_ARTICLE, COMMA, TO_END = "drop article", "'and' to comma", "move to the end"
SURNAME, NO_ROLE, ROLE_ONLY, ACRONYM = "surname only", "drop role", "role for name", "acronym"
APPOSITIVE, CONTENTS = "appositive for name", "contents for container"
PLACE_FIRST, TOPIC = "place before office", LABEL
LIFT, SPEAKER = "lift a clause", "speaker for pronoun"
PROMOTE, NAME, SUBSTITUTE = "subject for a later verb", "name for pronoun", "word substitution"
DROP_ANY = "drop any other child"

STYLE = (
    Edit(PRESENT, "style", "the council closed", "the council closes"),
    Edit(PERFECT, "style", "work has begun", "work begins"),
    Edit(FUTURE, "style", "the bridge will close", "the bridge to close"),
    Edit(NO_BE, "style", "a man was arrested", "a man arrested"),
    Edit(UNSHIFT, "style", "said it would close", "says it will close"),
    Edit(PARTICIPLE, "style", "a fire …, killing 14", "a fire kills 14"),
    Edit(SUBSTITUTE, "style", "takes legal action against", "sues"),
    Edit(NAME, "style", "Acme grew. The firm hired", "Acme hired"),
    Edit(NO_ARTICLE, "style", "the bridge", "bridge"),
    Edit(COMMA, "style", "buses and ferries", "buses, ferries"),
    Edit(TO_END, "style", "in Leeds, police act", "police act in Leeds"),
    Edit(SURNAME, "style", "Ana Ruiz", "Ruiz"),
    Edit(NO_ROLE, "style", "Mayor Ana Ruiz", "Ana Ruiz"),
    Edit(ROLE_ONLY, "style", "Leeds mayor Ana Ruiz", "Leeds mayor"),
    Edit(ACRONYM, "style", "United Nations", "UN"),
    Edit(APPOSITIVE, "style", "Ana Ruiz, the mayor", "the mayor"),
    Edit(CONTENTS, "style", "the city of Leeds", "Leeds"),
    Edit(PLACE_FIRST, "style", "president of the US", "US president"),
    Edit(TOPIC, "style", "Senate votes", "Iran deal: Senate votes"),
    Edit(LIFT, "lifting", "police said that a bridge fell", "a bridge fell"),
    Edit(SPEAKER, "lifting", "Ruiz said she would resign", "Ruiz would resign"),
    Edit(PROMOTE, "lifting", "Ruiz met staff and resigned", "Ruiz resigned"),
    Edit(DROP_ANY, "deletion", "X[… child …]", "X[… …]"),
)
BY_NAME = {edit.name: edit for edit in STYLE}


def deletions(dep: Phrase, head: Phrase) -> list[Edit]:
    """The edits that could drop `dep` from `head`, most specific first.

    The first with enough data applies.
    """
    if dep.relation == "det" and dep.word in words.ARTICLES:
        return [BY_NAME[NO_ARTICLE]]
    parent = "clause" if head.is_verb else "NP" if head.is_noun else "PP" if head.is_pp else "modifier"
    if dep.is_time and dep.relation not in ("pobj", "nn"):
        children = ["time phrase"]
    else:
        place = "fronted " if head.is_verb and head.subject and dep.last < head.subject.first else ""
        children = [place + dep.relation, *([place + "PP"] if dep.is_pp else [])]
    found = [
        Edit(f"drop {child} from {parent}", "deletion", f"{parent}[… {child} …]", f"{parent}[… …]")
        for child in children
    ]
    return [*found, BY_NAME[DROP_ANY]]
