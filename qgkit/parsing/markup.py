"""Remove Markdown's marks, HTML tags and citation marks, and keep the words."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

HEADING = "# "  # every heading comes out as a paragraph that starts with this

# Most input is plain text, where indents, numbered lines and ``typewriter'' quotation marks are no markup.
MARKDOWN = MarkdownIt().enable("table").disable(["code", "list", "backticks", "html_block", "entity"])
MEANT_AS_TEXT = re.compile(r"(?<=\w)\*+(?=\w)|^>(?= ?\d)", re.MULTILINE)  # "f**k", ">50 people"
METADATA = re.compile(r"\A\s*+---\n([\w-]+:.*\n(?:.*\n){0,50}?)(?:---|\.\.\.)\n")
CODE_SPAN = re.compile(r"(?<![\w`])`(?=\S)([^`'\n]{1,100})`(?![\w`])")
WEB_PAGE = re.compile(
    r"\s*+(?:(?:<\?xml[^>]*+>|<!--.*?-->)\s*+)*+"
    r"<(?:(?:!doctype\s+html|html|head|body)[\s>]|(div|article|section|main)[\s>].*</\1>\s*+(?:<|\Z))",
    re.IGNORECASE | re.DOTALL,
)
NOT_PROSE = {"fence": "code", "table_open": "a table"}

# What each tag leaves behind. Anything else in angle brackets, such as <UNK>, is the writer's own text.
TAGS = (
    dict.fromkeys(
        re.split(" ", "a abbr b cite code em font i img mark s small span strong sub sup time u"), ""
    )
    | dict.fromkeys(re.split(" ", "blockquote div figcaption figure h1 h2 h3 h4 hr li ol p ul"), "\n\n")
    | {"br": "\n"}
)
# A mark follows a word closely, or ends a clause. One between spaces is an editor's: "it killed [12] men".
_MARK = r"\[(?:(?:note |\^)?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|\^\w{1,20}|citation needed|edit)\]"
CITATION = re.compile(rf"(?<=\S){_MARK}|^{_MARK}:? | {_MARK}(?=[.,;:\[]|$)|(?<=[a-z][.,])[⁰¹²³⁴-⁹]+", re.M)
# The hidden card behind a linked name, as scraped: the name in full, run into some headlines, and "MORE".
POP_UP = re.compile(
    r"\b(([A-Z][a-z][\w'’-]{0,30})(?: Jr\.)?) (?:[A-Z(]\S{0,30} ){1,4}\2[A-Z\d'\"].{20,600}? MORE\b"
)
RAISED_NUMBER = re.compile(r"(?<=[.,;])<sup>(\d{1,3})</sup>")


def without_markup(text: str) -> tuple[str, list[str]]:
    r"""The prose of a text that may hold markup, and the kinds of thing that were left out.

    >>> without_markup("The **old** <a href='/x'>bridge</a> shut.[1]![A bridge](a.png)")
    ('The old bridge shut.', ['HTML tags', 'a picture', 'citation marks'])
    """
    left_out: list[str] = []
    if metadata := METADATA.match(text):
        title = re.search(r"(?mi)^title: *([\"']?)(.+)\1$", metadata[1])
        text = (f"{HEADING}{title[2]}\n\n" if title else "") + text[metadata.end() :]
        left_out.append("the metadata")
    text = MEANT_AS_TEXT.sub(lambda marks: "\\".join(["", *marks[0]]), RAISED_NUMBER.sub(r"[\1]", text))
    closed = {name.lower() for name in re.findall(r"</(\w+)", text)}
    tokens, blocks = MARKDOWN.parse(text), []
    for opener, token in zip([Token("start", "", 0), *tokens], tokens, strict=False):
        if token.type == "fence" and text.count(token.markup) == 1:  # never closed, so it was a divider
            blocks.append(f"{token.info}\n{token.content}")
        elif token.type in NOT_PROSE:
            left_out.append(NOT_PROSE[token.type])
        elif token.type == "inline" and opener.tag not in ("th", "td"):
            words = "".join(_words(token.children or (), closed, left_out))
            # A rule under a paragraph would make it a heading, to Markdown.
            is_prose = opener.markup == "-" and re.search(r'\n|\."?$', words)
            is_heading = opener.type == "heading_open" and not is_prose
            blocks.append(HEADING + words if is_heading else words)
    text, citations = CITATION.subn("", CODE_SPAN.sub(r"\1", "\n\n".join(blocks)))
    text, pop_ups = POP_UP.subn(r"\1", text)
    left_out += ["citation marks"] * citations + ["pop-up links"] * pop_ups
    return text, list(dict.fromkeys(left_out))


def _words(tokens: Sequence[Token], closed: set[str], left_out: list[str]) -> Iterator[str]:
    """The text of one block, piece by piece. What is passed over joins `left_out`."""
    for token in tokens:
        tag = re.match(r"</?(\w+)( ?)", token.content) if token.type == "html_inline" else None
        name = tag[1].lower() if tag else ""
        if tag and name in TAGS and (name in closed or tag[2] or TAGS[name]):  # a lone <b> is only mentioned
            left_out.append("HTML tags")
            yield TAGS[name]
        elif token.type == "image":
            left_out.append("a picture")
        elif token.type == "html_inline" and token.content.startswith("<!--"):
            left_out.append("a comment")
        else:
            yield "\n" if token.type.endswith("break") else token.content
