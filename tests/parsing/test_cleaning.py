import html
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qgkit import QGError, storage
from qgkit.corpora import bbc_captions, load_corpus, wikinews
from qgkit.parsing.cleaning import MAX_ARTICLE_WORDS, clean, clean_line

LEAD = "The city council closed the harbour bridge on Tuesday after Zürich's engineers found cracked cables."
SECOND = '"We can\'t say when it will open," the mayor said. '
SECOND += "Repairs by Smith & Sons will cost $5 million (or more)."
PLAIN = f"{LEAD}\n\n{SECOND}"
TITLE = "Council closes harbour bridge"


def wrapped(width, gap="\n\n", end="\n"):
    return gap.join(end.join(textwrap.wrap(paragraph, width)) for paragraph in (LEAD, SECOND))


SAME_TEXT = {
    "one paragraph a line": f"{LEAD}\n{SECOND}\n",
    "wrapped": wrapped(40),
    "wrapped with CRLF": wrapped(60, "\r\n\r\n", "\r\n"),
    "wrapped with no empty lines": wrapped(70, "\n"),
    "double-spaced": wrapped(45, end="\n\n"),
    "hyphenated at the margin": PLAIN.replace("council", "coun-\ncil"),
    "indented": textwrap.indent(wrapped(50), "\t  "),
    "curly": PLAIN.replace("'", "’").replace('"We', "“We").replace(',"', ",”"),
    "typewriter": PLAIN.replace('"We', "``We").replace(',"', ",''"),
    "entities": html.escape(PLAIN).replace("ü", "&uuml;").replace(" on ", "&nbsp;on&#32;"),
    "entities twice": html.escape(html.escape(PLAIN)),
    "decomposed": unicodedata.normalize("NFD", PLAIN),
    "UTF-8 read as Windows-1252": PLAIN.replace("'", "’").encode().decode("cp1252"),
    "Windows-1252 read as Latin-1": PLAIN.replace("'", "’").encode("cp1252").decode("latin-1"),
    "invisible": "\ufeff" + PLAIN.replace("bridge", "bri\u00ad\u200bd\x00g\u200de\ud800\u202c"),
    "coloured": f"\x1b[32m{PLAIN}\x1b[0m",
    "markdown": PLAIN.replace("harbour bridge", "[harbour **bridge**](https://example.org/a_(b))")
    .replace("mayor", "_mayor_")
    .replace('"We', '---\n\n> "We'),
    "tildes as a divider": f"{LEAD}\n\n~~~\n\n{SECOND}",
    "a rule under a paragraph": wrapped(40, "\n---\n"),
    "stray spaces": PLAIN.replace("'s", " 's").replace("(or more)", "( or more )"),
    "no space after a stop": PLAIN.replace("said. ", "said."),
    "a drop cap": f"T\n\n{PLAIN[1:]}",
    "a drop cap on its line": f"T {PLAIN[1:]}",
    "tokenised": LEAD.replace("'s", " 's").replace(".", " .")
    + "\n`` We ca n't say when it will open , '' the mayor said . "
    "Repairs by Smith & Sons will cost $ 5 million -LRB- or more -RRB- .",
}


@pytest.mark.parametrize("form", SAME_TEXT)
def test_every_form_of_a_text_gives_the_same_paragraphs(form):
    assert SAME_TEXT[form] != PLAIN
    assert clean(SAME_TEXT[form]) == clean(PLAIN)
    assert clean(PLAIN).paragraphs == (LEAD, SECOND)


@pytest.mark.parametrize(
    "top",
    [
        "PORT ELLERY, March 3 (Wire) - ",
        "PORT ELLERY, Maine (AP) — ",
        "PORT ELLERY, Ore., Sept. 3 (UPI) -- ",
        "PORT ELLERY—",
        "ELLERY: ",
        "ELLERY/LONDON (Reuters) - ",
        "Port Ellery, Australia — ",
        "Port Ellery (CNN) ",
        "(Reuters) - ",
        "Ellery (CNN Business) ",
        "UPDATE 2-",
        "Near the Ellery border (CNN) -- ",
        "PORT ELLERY, Fla./LONDON (Reuters) - ",
        "RPT-CORRECTED-",
        "ELLERY, Maine, March 3, 2026 /PRNewswire/ -- ",
        "ELLERY, March 03, 2026 (GLOBE NEWSWIRE) -- ",
        "PORT ELLERY--(BUSINESS WIRE)--",
        "ELLERY, ME / ACCESSWIRE / March 3, 2026 / ",
        "Ellery, Maine – March 3, 2026 – ",
        "TRANSPORT ",
        "ROADS AND BRIDGES ",
        "Local News ",
        "March 3, 2026 — ",
        "PORT ELLERY, March 3 (Wire)\n",
        "Tuesday, March 3, 2026\n",
        "3 March 2026\n\n",
        "Published 2026-03-03 10:15 GMT\n",
        "By Ana Ruiz\n",
        "By ANA RUIZ and Tom de Wit, Staff Writers\n\n",
        "By Ana Ruiz | March 3, 2026\n\n",
        "Ana Ruiz, transport correspondent\n\n",
        "Photo: Ana Ruiz/Ellery Post\n",
        "(Photo by Ana Ruiz)\n\n",
    ],
)
def test_what_stands_above_the_article_is_set_aside_with_a_note(top):
    cleaned = clean(top + PLAIN)
    assert (cleaned.paragraphs, cleaned.title) == ((LEAD, SECOND), "")
    assert len(cleaned.notes) == 1 and top.strip() in cleaned.notes[0]


@pytest.mark.parametrize(
    "top",
    [
        f"{TITLE}\n\n",
        f"{TITLE}\n",
        f"# {TITLE}\n",
        f"**{TITLE}**\n\n",
        f"{TITLE}\n=====\n",
        f"Headline: {TITLE}\n",
        f'---\ntitle: "{TITLE}"\ndate: 2026-03-03\n---\n',
        f"{TITLE}\nBy Ana Ruiz\nMarch 3, 2026\n",
        f"March 3, 2026\n\n{TITLE}\n\nDrivers face weeks of delay\n\nELLERY (AP) - ",
    ],
)
@pytest.mark.parametrize("body", [PLAIN, wrapped(72)], ids=["plain", "wrapped"])
def test_the_articles_own_title_is_kept_apart(top, body):
    cleaned = clean(top + body)
    assert (cleaned.title, cleaned.paragraphs) == (TITLE, (LEAD, SECOND))


@pytest.mark.parametrize(
    "lead",
    [
        "Flooding.",
        'Staff said "no". Cafés shut anyway',
        "Is the bridge safe?",
        LEAD.rstrip("."),
        "By Tuesday, the river had risen by two metres.",
        "By Christmas, Ana Ruiz had left",
        "By March 2026, ferries will run again.",
        "NASA — America's space agency — delayed the launch.",
        "Ana Ruiz — Ellery's longest-serving mayor since the end of the war — resigned.",
        "Paris - Berlin trains resumed on Monday.",
        "NASA Administrator Bill Stone resigned on Monday.",
        "US President Ana Ruiz resigned on Monday.",
        "NEW YORK Mayor Ana Ruiz resigned on Monday.",
        "FORMER President Ana Ruiz died on Monday.",
        "UNESCO Inspectors arrived on Monday.",
        "AIDS Researchers met on Monday.",
        "NATO-Russia talks ended on Monday.",
        "Vitamin A deficiency is rising.",
        "A long queue formed on Monday.",
        "T cells fight the virus.",
        '"It killed [12] men, f**k and s**t," she said :) at .5 past ... one.',
        ">50 people were hurt.",
        "COVID-19 cases rose on Monday.",
        "March 3 was the wettest day on record.",
        "Photos of the bridge appeared on Monday.",
        "The mayor had one message for drivers:",
        "2 * 3 * 4 is 24, wrote user_name_1 in C:\\temp\\ for R&D and Q&A; <b> too.",
    ],
)
def test_a_real_first_sentence_stays(lead):
    separator = " " if lead.endswith("left") else "\n\n"
    assert clean(lead + separator + SECOND).paragraphs[0].startswith(lead)


@pytest.mark.parametrize("text", [TITLE, "By Ana Ruiz", "March 3, 2026"])
def test_a_line_on_its_own_is_the_text(text):
    assert clean(text).paragraphs == (text,)


def test_a_real_hyphen_at_the_margin_stays():
    assert clean("The long-\nrunning strike ended.").paragraphs == ("The long-running strike ended.",)


def test_markdown_that_is_not_prose_is_named():
    cleaned = clean(f"![A bridge](a.png)\n\n{LEAD}\n\n```python\nx = 1\n```\n\n- Ferries run.\n- Buses run.")
    assert cleaned.paragraphs == (LEAD, "Ferries run.", "Buses run.")
    assert "a picture, code" in cleaned.notes[0]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (PLAIN.replace("harbour bridge", '<a href="/a?b=c">harbour <B>bridge</B></a>'), "HTML tags"),
        (f"<p class='lead'>{LEAD}</p><p>{SECOND}<img src='a.png'></p>", "HTML tags"),
        (f"{LEAD}<br><br/>{SECOND}", "HTML tags"),
        (f"{LEAD}[1][12]\n\n{SECOND}[citation needed]", "citation marks"),
        (PLAIN.replace("cables.", "cables [3, 4].").replace("said.", "said.<sup>5</sup>"), "citation marks"),
        (f"{LEAD} <!-- advert -->\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n{SECOND}", "a comment, a table"),
        (PLAIN.replace("Repairs", "WATER SUPPLY Repairs"), "heading: WATER SUPPLY"),
        (PLAIN.replace("Repairs", "word " * 2001 + "end. Repairs"), "Skipped a sentence that runs for"),
        (f"{PLAIN}\n\nSee {'x' * 2001} for more.", "Skipped a sentence that has over"),
    ],
    ids=range(9),
)
def test_what_is_not_prose_goes_with_a_note(text, note):
    cleaned = clean(text)
    assert cleaned.paragraphs == (LEAD, SECOND) and note in cleaned.notes[0]


@pytest.mark.parametrize("lead", ["Farmers lost their water.", "Mayor Ana Ruiz shut the main."])
@pytest.mark.parametrize("heading", ["WATER SUPPLY", "TOWN BUDGET 2026"])
def test_a_glued_heading_is_set_aside(heading, lead):
    assert clean(f"{heading} {lead}").paragraphs == (lead,)


@pytest.mark.parametrize(
    "lead",
    ["A burst main shut the road.", "On Monday, a main burst.", "Engineers came. More engineers followed."],
)
def test_a_glued_heading_in_title_case_is_set_aside(lead):
    cleaned = clean(f"Water Supply {lead}")
    assert cleaned.paragraphs == (lead,) and "heading: Water Supply" in cleaned.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "United Auto Workers went on strike.",
        "United Auto Workers went on strike. United Auto Workers officials said the workers agreed.",
        "The Royal Engineers came. Other engineers followed.",
        "Vitamin A helps the eyes.",
    ],
)
def test_a_name_that_opens_a_sentence_is_no_heading(text):
    assert clean(text).paragraphs == (text,)


@pytest.mark.parametrize("after", [" resigned.", "'s deputy resigned."])
def test_a_card_that_pops_up_over_a_name_is_left_out(after):
    cleaned = clean(f"Mayor Ana Ruiz Ana Maria RuizFerry fares rise Ruiz opens new pier in Ely MORE{after}")
    assert cleaned.paragraphs == (f"Mayor Ana Ruiz{after}",) and "pop-up links" in cleaned.notes[0]


@pytest.mark.parametrize("dateline", ["ELLERY (AP) — ", "(CNN) ", "ELLERY – ", "Ellery, Maine (CNN) -- "])
def test_a_dateline_under_a_caption_is_set_aside(dateline):
    caption = "A man looks at the bridge on Monday."
    assert clean(f"{caption}\n\n{dateline}{PLAIN}").paragraphs == (caption, LEAD, SECOND)


def test_a_speaker_below_the_top_is_no_dateline():
    assert clean(f"{LEAD}\n\nRUIZ: We had no choice at all.").paragraphs[1].startswith("RUIZ: ")


@pytest.mark.parametrize("lead", [LEAD, "Police closed the harbour bridge on Tuesday after a storm hit it."])
@pytest.mark.parametrize("lines", ["Share\nPicture,\nCars queued for miles\n", "Menu\nsave\nListen now\n"])
def test_short_lines_are_not_glued_to_the_lead(lines, lead):
    assert lead in clean(f"{lines}{lead}\n\n{SECOND}").paragraphs


def test_capitals_become_ordinary_case():
    cleaned = clean("THE US NAVY SAID ON MARCH 3 THAT MR STONE MAY SAIL TO\nELLERY. THE BBC DIDN'T AGREE.")
    assert cleaned.paragraphs == (
        "The US navy said on March 3 that Mr Stone may sail to Ellery. The BBC didn't agree.",
    )
    assert "capitals" in cleaned.notes[0]


@pytest.mark.parametrize(
    "text",
    ["El puente fue cerrado el martes por la tormenta.", "Мост закрыли во вторник.", "市议会关闭了大桥。"],
)
def test_other_languages_get_a_warning(text):
    assert "does not look like English" in clean(text).notes[0]


def test_foreign_names_get_no_warning():
    assert not clean("Rio de Janeiro beat Los Angeles and La Paz on Monday.").notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \u200b\n", "empty"),
        ("--- ***", "no words"),
        (f"<!DOCTYPE html><p>{LEAD}</p>", "HTML"),
        (f"<div><p>{LEAD}</p></div>\n", "HTML"),
        ("%PDF-1.7 1 0 obj", "PDF"),
        ("Go on. " * MAX_ARTICLE_WORDS, "too long"),
        ("word " * 3000, "no full stop"),
        ("a" + "!" * 5000, "no space"),
    ],
    ids=lambda value: ascii(value[:15]),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(QGError, match=message):
        clean(text)


def test_a_file_name_is_text_but_gets_a_note():
    cleaned = clean("README.md")
    assert cleaned.paragraphs == ("README.md",) and "file name" in cleaned.notes[0]


def test_a_headline_is_cleaned_but_never_set_aside():
    assert clean_line("LONDON:  Mayor&#39;s “plan”\nfails") == 'LONDON: Mayor\'s "plan" fails'


PIECES = st.sampled_from(
    ["\n", "\n\n", "# ", "- ", "**", "``", "''", " .", "&#", ";", "By Al", "A - ", "a", "\ud800"]
)


@settings(max_examples=300)
@given(st.lists(PIECES | st.text(max_size=5)).map("".join))
def test_any_text_gives_tidy_paragraphs_or_a_refusal(text):
    try:
        paragraphs = clean(text).paragraphs
    except QGError:
        return
    assert paragraphs
    for paragraph in paragraphs:
        assert paragraph.encode() and paragraph == " ".join(paragraph.split())


def lost_leads(articles):
    def end(text):
        return text.replace(" ", "")[-25:]

    return [
        a.id
        for a in articles
        if end(clean_line(a.text.split("\n\n")[0])) not in clean(a.text[:3000]).paragraphs[0].replace(" ", "")
    ]


def test_no_classroom_article_loses_its_lead():
    assert lost_leads(load_corpus(storage.bundled("data") / "short") + load_corpus("samples")) == []


def test_no_news_article_loses_its_lead(corpora):
    articles = [
        a for a in wikinews() + bbc_captions() if not a.text.startswith("█")
    ]  # a map's key is no lead
    assert lost_leads(articles) == []
