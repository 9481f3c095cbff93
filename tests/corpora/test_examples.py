import pytest

from karaka.corpora.build.examples import build_examples
from karaka.corpora.rolesets import parse_frame_files
from karaka.document import Document

LONG = "Ada mopped the long corridor of the lighthouse before breakfast"


def example(text, predicate, *arguments, name=""):
    """Arguments are (role, first token, last token), with the quoted text if it is not theirs."""
    tokens = text.split()
    args = "".join(
        f'<arg type="{role}" start="{start}" end="{end}">'
        f"{' '.join(quoted or tokens[start : end + 1])}</arg>"
        for role, start, end, *quoted in arguments
    )
    rel = " ".join(tokens[int(index)] for index in predicate.split())
    return (
        f'<example name="{name}"><text>{text}</text>'
        f'<propbank><rel relloc="{predicate}">{rel}</rel>{args}</propbank></example>'
    )


def build(*examples, held_out=()):
    aliases = '<alias pos="v">mop</alias><alias pos="n">mopping</alias>'
    xml = f'<frameset><roleset id="mop.01">{aliases}{"".join(examples)}</roleset></frameset>'
    rolesets = parse_frame_files({"mop.xml": xml.encode()})
    return list(build_examples(rolesets, map(Document, held_out)))


@pytest.mark.parametrize("trace", ["*PRO*", "*-1", "[*T*-2]", "*trace*-1", "[*]-1", "*"])
def test_traces_go_and_offsets_follow(trace):
    text = f"[The deck]-1 was mopped {trace} up {trace} for us"
    arguments = ("ARG1", 0, 1), ("ARG0", 4, 4), ("ARGM-PNC", 6, 8)
    (document,) = build(example(text, "3 5", *arguments))
    (frame,) = document.frames
    assert document.text == "The deck was mopped up for us"
    assert (frame.lemma, frame.particle.text) == ("mop", "up")
    assert [(a.role, a.text) for a in frame.arguments] == [
        ("ARG1", "The deck"),
        ("ARGM-PRP", "for us"),
    ]


@pytest.mark.parametrize(
    ("predicate", "arguments"),
    [
        ("1", []),
        ("1", [("ARG0", 2, 2, "Ada")]),
        ("1", [("ARG1", 2, 7)]),
        ("1", [("ARG1", 2, 3), ("ARG2", 3, 3)]),
        ("1", [("ARG0", 0, 1)]),
        ("2", [("ARG0", 0, 0)]),
    ],
)
def test_unsound_examples_are_dropped(predicate, arguments):
    assert build(example("Ada mopped the deck", predicate, *arguments)) == []


def test_examples_of_one_sentence_merge():
    text = "Ada mops , and the mopping tires her"
    (document,) = build(example(text, "5", ("ARG0", 0, 0)), example(text, "1", ("ARG0", 0, 0)))
    assert [(f.kind, f.lemma) for f in document.frames] == [("verb", "mop"), ("noun", "mopping")]


def test_name_suffix_gives_the_kind():
    (document,) = build(example("decks look mopped", "2", ("ARG1", 0, 0), name="mopped-j: plain"))
    assert document.frames[0].kind == "adjective"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (LONG.upper() + " !", False),
        ("Ada mopped the long corridor", False),
        (LONG + " , as ever", False),
        ("Ada mopped the porch", True),
    ],
)
def test_held_out_sentences_do_not_leak(text, kept):
    assert len(build(example(text, "1", ("ARG0", 0, 0)), held_out=[LONG + "."])) == kept
