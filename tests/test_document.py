import json

import pytest

from karaka import Argument, Document, Frame, InputError, Sentence, Span

TEXT = "🔥 Jo can run"
RUN = Frame(
    Span("run", 9, 12),
    lemma="run",
    roleset="run.02",
    arguments=(Argument("Jo", 2, 4, "ARG0", "who", 0.9), Argument("can", 5, 8, "ARGM-MOD")),
    modal="can",
)
CAN = Frame(Span("can", 5, 8), "auxiliary")
WORDS = (Span("🔥", 0, 1), Span("Jo", 2, 4), CAN.predicate, RUN.predicate)
DOCUMENT = Document(TEXT, (Sentence(0, 12, WORDS, (CAN, RUN)),), id="7", author="jo")


def test_events_are_the_verb_frames():
    assert DOCUMENT.frames == (CAN, RUN)
    assert DOCUMENT.events == (RUN,)


def test_questions_are_sequences_of_arguments():
    assert [str(answer) for answer in RUN.who] == ["Jo"]
    assert RUN.what == RUN.when == RUN.where == RUN.why == RUN.how == ()


def test_a_document_survives_json():
    assert Document.from_dict(json.loads(json.dumps(DOCUMENT.to_dict()))) == DOCUMENT


@pytest.mark.parametrize(
    "change",
    [
        {"start": "2"},
        {"start": 2.0},
        {"start": -10},
        {"end": 99},
        {"text": "Al"},
        {"role": 0},
        {"question": "whom"},
        {"score": "high"},
    ],
)
def test_an_impossible_argument_is_refused(change):
    data = DOCUMENT.to_dict()
    data["sentences"][0]["frames"][1]["arguments"][0] |= change
    with pytest.raises(InputError, match="not a Karaka result"):
        Document.from_dict(data)


@pytest.mark.parametrize("data", [{}, [], {"text": "a"}, {"text": 1, "sentences": []}])
def test_other_data_is_refused(data):
    with pytest.raises(InputError, match="not a Karaka result"):
        Document.from_dict(data)


def test_words_are_joined_by_single_spaces():
    document = Document.from_words(["New York", "won"], [1, 1])
    assert document.text == "New York won"
    assert document.sentences[0].words[1] == Span("won", 9, 12)
    assert document.sentences[0].predicates == (1,)


@pytest.mark.parametrize(
    ("words", "predicates"),
    [("a b", None), ([1], None), (["a"], [1]), (["a"], [-1]), (["a"], [True]), (["a"], 0)],
)
def test_bad_words_or_predicates_are_refused(words, predicates):
    with pytest.raises(InputError):
        Document.from_words(words, predicates)
