"""Recognise what stands above an article's first sentence. In doubt, a line is prose and stays."""

import re
from collections.abc import Sequence

from qgkit.parsing.markup import HEADING
from qgkit.parsing.spelling import FUNCTION_WORDS, is_common_word
from qgkit.syntax.lexicon import STOP_WORDS

TOP = 8  # paragraphs; further down, everything is the article
MAX_TITLE_WORDS = 20

SENTENCE_END = re.compile(r"[.!?…。][\"'»)\]]{0,3}(?:\[\d{1,3}\]){0,5}$")
OPENER = r"(?:The|An?|In|On|At|It|This|There|After|When|Two|Three|More|Some|Many|He|She|They|We)\b"

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
_DATE = (
    rf"(?i:{_WEEKDAY}(?:(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?"
    r"|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}))"
)
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?i: ?[ap]\.?m\.?)?(?: [A-Z]{2,4})?"
_STAMP = (
    r"(?i:(?:first |last )?(?:published|updated|posted|modified|date)(?: on| at)?:? )?"
    rf"(?:(?:{_TIME},? )?{_DATE}(?:(?:,| at| [-|·])? {_TIME})?|\d+ (?:minute|hour|day)s? ago)"
)
_NAME = r"[A-ZÀ-Þ][\w.'-]*"
_PLACE = rf"{_NAME}(?: (?:{_NAME}|de|la|es|upon|on)){{0,3}}"
_WHERE = (
    rf"(?P<place>{_PLACE}(?:/{_PLACE}){{0,2}})(?P<region>, {_PLACE}){{0,2}}?(?P<date>(?:,| [-–—])? {_DATE})?"
)
_AGENCY = r"\((?P<agency>[A-Z][\w .&/'-]{1,30})\)"
_WIRES = (
    r"\((?:AP|AFP|Reuters|UPI|CNN[\w ]{0,12}|Xinhua|Bloomberg|PA|AAP|dpa)\)"
    r"|[(/] ?(?i:[\w -]{0,15}wire|CNW)(?:-[\w ]{1,15})? ?[)/]"  # /PRNewswire/, (BUSINESS WIRE)
)

DATELINE = re.compile(rf"{_WHERE}(?: ?{_AGENCY})?(?P<mark> ?(?:—|―|--+) ?| [-–_] |: )(?=[\"'$£€]?[A-ZÀ-Þ\d])")
OTHER_DATELINE = re.compile(
    rf"(?:{_WHERE}(?:--| )?)?(?:{_WIRES})(?: {_DATE} /)? ?(?:[-–—:]+ ?|(?=[\"A-Z]))"
    rf"|[^()\"]{{1,45}} (?:{_WIRES}) ?[-–—]+ (?=[\"A-Z])"  # a wire and a dash leave no doubt about the place
    rf"|{_DATE}(?: ?{_AGENCY})? ?(?:[–—]|--|- ) ?(?=[\"A-Z][a-z ])"
)
# An agency's own marks: "UPDATE 2-", "RPT-CORRECTED-". "NATO-Russia talks" starts the same way.
SLUG = re.compile(
    r"(?:(?:UPDATE|WRAPUP|CORRECTED|REFILE|RPT|EXCLUSIVE|ANALYSIS|INSIGHT|FACTBOX|FEATURE|INTERVIEW|PREVIEW"
    r"|BRIEF|URGENT)(?: \d\d?)? ?[-–—] ?)+(?=[\"'A-Z\d])"
)
GLUED_HEADING = re.compile(
    r"(?:^|(?<=[a-z]{2}[.!?] ))"
    r"(?:(?P<capitals>(?:[A-Z][A-Z'&-]+ )+)(?:\d{4} )?(?=(?P<next>[A-Z][a-z]+|A(?= [a-z\d])),? (?P<then>.))"
    r"|(?:[A-Z][a-z]+ ){1,6}(?=(?:The|It|He|She|They|We|There|This) [a-z])"
    r"|(?P<titled>(?:[A-Z][a-z]+ ){2,6}?)(?=(?P<first>[A-Z][a-z]+|A) (?:[a-z\d]|\w+day\b).{0,999}?[.!?]))"
)
DASH = re.compile(r"—|―|--| [-–] ")
LINES = {
    "date line": rf"{_STAMP}(?:[ ,|·.-]{{1,3}}{_STAMP})?\.?|\d+[ -]min(?:ute)?s? read",
    "byline": (
        rf"(?i:(?:written |story |reporting |posted )?by:?|authors?:|byline:) (?!{_DATE}|\w+day\b){_NAME}"
        rf"(?:,? (?:{_NAME}|and|&|de|van|von|der|in|for)){{0,12}}"
        r"(?:(?:,| [-–—|·/(]| (?=\w+ (?:correspondent|reporter|editor)))[^.!?]{1,70}(?<![,:;]))?"
        rf"(?:[ ,|·]{{1,3}}{_STAMP})?"
        rf"|(?:{_NAME},? ){{1,5}}(?:[a-z]+ )?(?i:correspondent|staff writer|staff reporter)"
        r"|(?:The )?Associated Press|Reuters|BBC News"
    ),
    "picture credit": (
        r"[(\[]?(?i:(?:file )?(?:photo(?:graph)?|image|picture|illustration)s?"
        r"(?:(?: credits?| source| caption)?:| by| courtesy| copyright| credit)|credits?:|©) .{1,200}"
    ),
    "map key": r"[█■□]+ .{1,100}",
    "address": r"(?i:(?:source|url): )?https?://\S+",
    "dateline": rf"(?=[A-Z]{{3}}){_WHERE}(?: {_AGENCY})?(?(date)|(?(agency)(?= ?[-–—])|(?!)))(?: ?[-–—]+)?",
}
PATTERNS = {kind: re.compile(pattern) for kind, pattern in LINES.items()}
LABELLED_TITLE = re.compile(rf"^(?:{HEADING}|(?i:title|headline): )")
# A credit or a name that goes on to a verb is the start of a sentence: "By Christmas, Smith had left".
VERB = re.compile(r" (?:is|are|was|were|has|have|had|will|would|said|shows?)\b")


def kind_of_line(line: str) -> str:
    """What a whole line is, if it is not prose.

    >>> kind_of_line("By Ana Ruiz"), kind_of_line("By Tuesday, the river had risen.")
    ('byline', '')
    """
    line = line.removeprefix(HEADING)
    if len(line) > 250 or VERB.search(line):
        return ""
    return next((kind for kind, pattern in PATTERNS.items() if pattern.fullmatch(line)), "")


def split_front_matter(paragraphs: Sequence[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """What stands above the article, as (kind, text), and the paragraphs of the article itself."""
    found: list[tuple[str, str]] = []
    body: list[str] = []
    for number, paragraph in enumerate(paragraphs[:TOP]):
        if slug := SLUG.match(paragraph):
            found.append(("wire slug", slug[0].strip()))
            paragraph = paragraph[slug.end() :]
        kind = kind_of_line(paragraph) if len(body) < 2 else ""
        titles = sum(kind.endswith("title") for kind, _ in found)
        below = paragraphs[number + 1 : number + TOP]
        if not kind and not body and titles < 2 and _is_title(paragraph, below):
            kind = "subtitle" if titles else "title"
        if kind:
            found.append((kind, LABELLED_TITLE.sub("", paragraph)))
            continue
        if end := _dateline_end(paragraph, is_first=not body):
            found.append(("dateline", paragraph[:end].strip()))
        body.append(paragraph[end:])
    body += paragraphs[TOP:]
    if not body:  # nothing else is there, so this was the text
        found, body = [], list(paragraphs)

    def set_aside(match: re.Match[str]) -> str:
        if match["capitals"] and not _is_heading(match["capitals"], match["next"], match["then"]):
            return match[0]
        if match["titled"] and not _is_titled_heading(match["titled"], match["first"], " ".join(body)):
            return match[0]
        found.append(("heading", match[0].strip()))
        return ""

    return found, [GLUED_HEADING.sub(set_aside, paragraph.removeprefix(HEADING)) for paragraph in body]


def _is_heading(run: str, word: str, then: str) -> bool:
    """Are the capitals before `word` a heading? It has ordinary words, and "NASA" or "US" is none."""
    capitals = run.lower().split()
    ordinary = [is_common_word(part) for part in capitals]
    if len("".join(capitals)) < 5:
        return False
    if word.lower() in STOP_WORDS - {"may", "will"}:  # it has a capital only to start a sentence
        return True
    is_subject = word.endswith("s") and is_common_word(word.lower()) and then.islower()  # "Engineers came"
    return (all(ordinary) and len(capitals) > 1) or (ordinary[-1] and len(capitals[-1]) > 3 and is_subject)


def _is_titled_heading(run: str, word: str, article: str) -> bool:
    """Is the Title Case before `word` a heading? A name would recur, and `word` would keep its capital."""
    parts, lower = run.lower().split(), word.lower()
    if parts[0] in FUNCTION_WORDS or not all(map(is_common_word, parts)) or article.count(run) > 1:
        return False
    is_plural = lower.endswith("s") or lower == "police"
    return lower in STOP_WORDS - {"may", "will"} or (is_plural and f" {lower} " in article)


def _is_title(line: str, below: Sequence[str]) -> bool:
    if not below or LABELLED_TITLE.match(line):
        return bool(below)
    words = line.split()
    if len(words) > MAX_TITLE_WORDS or re.search(r"[,:;][\"']?$|(?:[a-z]{4}\.\"?|[\")]\.) [A-Z]", line):
        return False
    above_article = bool(kind_of_line(below[0]) or _dateline_end(below[0]))
    articles = sum(word.lower() in ("a", "an", "the") for word in words)
    if SENTENCE_END.search(line):
        if re.search(r"\b(?:[A-Z]\.){2,}$", line):  # "... in U.S."
            return above_article or (not articles and len(words) <= 10 and not VERB.search(line))
        title_case = len(words) > 2 and not line.isupper() and not any(w.islower() and w[4:] for w in words)
        return line.rstrip("\"'").endswith(("?", "!")) and (above_article or title_case)
    if above_article:
        return True
    # A lead that lacks only its full stop has the articles that a headline leaves out.
    like_a_lead = len(words) >= 9 and articles >= 2 and words[0].lower() in ("a", "an", "the")
    like_a_lead |= len(words) >= 14 and articles >= 2
    return not like_a_lead and not _dateline_end(line) and any(map(SENTENCE_END.search, below))


def _dateline_end(paragraph: str, *, is_first: bool = True) -> int:
    """Where the first sentence starts, after a dateline such as "PORT ELLERY, March 3 (Wire) - ".

    A caption may stand above the dateline. But below the top, "RUIZ: " and "3 May - " are the article's own.
    """
    start = paragraph[:400]
    if (match := OTHER_DATELINE.match(start)) and (is_first or re.search(_WIRES, match[0])):
        return match.end() if len(start[match.end() :].split()) > 2 else 0
    match = DATELINE.match(start)
    if not match or len(start[match.end() :].split()) < 3:
        return 0
    rest = re.split(r"[a-z]{3}[.!?] ", start[match.end() :])[0]
    pieces = DASH.split(rest)
    capitals = match["place"].isupper() and len(match["place"]) > 2
    is_marked = (capitals and not rest.isupper()) or match["region"] or match["agency"]
    if not is_first and (match["mark"] == ": " or not is_marked):
        return 0
    if match["date"] or (capitals and (match["agency"] or (match["region"] and match["mark"] != ": "))):
        return match.end()
    if match["mark"] == ": ":
        is_dateline = capitals and not rest.isupper() and bool(SENTENCE_END.search(paragraph))
    elif capitals:  # but not "NASA — America's space agency — said"
        is_dateline = not (len(pieces) == 2 and len(pieces[0].split()) <= 7)
    else:
        has_sign = match["region"] or match["agency"] or re.match(OPENER, rest)
        is_dateline = len(pieces) % 2 == 1 and bool(has_sign)
        is_dateline &= bool(SENTENCE_END.search(paragraph))
    return match.end() if is_dateline else 0
