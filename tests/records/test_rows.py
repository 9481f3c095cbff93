import subprocess
import sys
from dataclasses import replace

import pytest

from karaka import Argument, Document, Frame, InputError, Sentence, Span
from karaka.records import ReadOptions, bare_answer, to_rows

TEXT = "Fog won't be let in by Ana at noon on Friday."


def argument(text, role, question):
    return Argument(text, TEXT.index(text), TEXT.index(text) + len(text), role, question)


ARGUMENTS = (
    argument("Fog", "ARG1", "what"),
    argument("n't", "ARGM-NEG", None),
    argument("by Ana", "ARG0", "who"),
    argument("at noon", "ARGM-TMP", "when"),
    argument("on Friday", "ARGM-TMP", "when"),
)
FRAMES = (
    Frame(Span("Fog", 0, 3), "noun"),
    Frame(Span("be", 10, 12), "auxiliary"),
    Frame(
        Span("let", 13, 16), "verb", "let", "let.01", ARGUMENTS, Span("in", 17, 19), True, "will"
    ),
)
DOC = Document(TEXT, (Sentence(0, len(TEXT), frames=FRAMES),), id="007", columns={"who": 1})


def test_a_row_for_each_event():
    [row] = to_rows([DOC])
    assert list(row.items())[:13] == [
        ("id", "007"), ("sentence", TEXT), ("verb", "let in"), ("lemma", "let"),
        ("roleset", "let.01"), ("negated", True), ("modal", "will"), ("who", "by Ana"),
        ("what", "Fog"), ("when", "at noon | on Friday"), ("where", ""), ("why", ""), ("how", ""),
    ]  # fmt: skip
    assert (row["who_bare"], row["when_bare"], row["input_who"]) == ("Ana", "noon | Friday", 1)


def test_lists_and_nouns_on_request():
    noun, verb = to_rows(DOC, kinds=("verb", "noun"), lists=True)
    assert (noun["kind"], noun["who"], verb["when"]) == ("noun", [], ["at noon", "on Friday"])


def test_a_record_without_events_has_a_row():
    rows = to_rows([Document("Hello!"), Document("", id="x", error="broken")])
    assert [(r["id"], r["sentence"], r["verb"], r["error"]) for r in rows] == [
        ("1", "Hello!", "", ""),
        ("x", "", "", "broken"),
    ]


def test_strings_are_not_documents():
    with pytest.raises(InputError, match="labelled documents"):
        to_rows(["Hello"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: to_rows(DOC, kinds="verb"), "kinds must be a list"),
        (lambda: ReadOptions(keep="likes"), "keep must be a list"),
        (lambda: ReadOptions(unit="lines"), "unknown unit"),
    ],
)
def test_mistaken_options_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_rows_go_into_a_data_frame_even_if_events_come_late(library):
    rows = to_rows([Document("Hello")] * 150 + [replace(DOC, columns=None)])
    frame = pytest.importorskip(library).DataFrame(rows)
    assert (frame["who_bare"][150], frame["event"][150]) == ("Ana", 1)


def test_an_endless_sentence_is_not_repeated_whole(stand_in):
    [doc] = stand_in.pipe([Document.from_words([f"w{n}ed" for n in range(3000)])])
    rows = to_rows(doc)
    assert len(rows) == 3000
    assert all(row["verb"] in row["sentence"] and len(row["sentence"]) <= 2002 for row in rows)


@pytest.mark.parametrize(
    ("answer", "bare"),
    [
        ("by John", "John"),
        ("In the hall", "the hall"),
        ("because of the rain", "the rain"),
        ("out of town", "town"),
        ("at 5", "5"),
        ("over 40 people", "over 40 people"),
        ("At least 12 people", "At least 12 people"),
        ("by at least 12 people", "at least 12 people"),
        ("About half of them", "About half of them"),
        ("about tennis", "tennis"),
        ("as soon as possible", "as soon as possible"),
        ("as a joke", "a joke"),
        (Argument("Outside groups", 0, 14, question="who"), "Outside groups"),
        (Argument("Outside town", 0, 12, question="where"), "town"),
        ("inside", "inside"),
        ("Byron", "Byron"),
        ("on-call staff", "on-call staff"),
    ],
)
def test_bare_answers(answer, bare):
    assert bare_answer(answer) == bare


def test_importing_is_light():
    heavy = "{'numpy', 'pyarrow', 'openpyxl', 'xlsxwriter', 'fasttext', 'rich'}"
    code = f"import sys; from karaka import to_rows; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_texts_that_came_from_no_file_are_checked_for_english():
    rows = to_rows(
        [Document("Die Fähre ist heute früher abgefahren."), Document("The ferry left.")]
    )
    assert [row["english"] for row in rows] == [False, True]
