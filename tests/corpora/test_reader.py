import gzip
import json
import os

import pytest

from karaka.corpora import read_corpus
from karaka.errors import InputError

CONLL = "d 0 0 Zoë NNP - - - (ARG0*)\nd 0 1 ran VBD - run run.01 (V*)\n"
POST = {
    "id": 7,
    "source": "forum",
    "text": "🎉 Lovely day. We wanna swim at noon.",
    "events": [
        {
            "predicate": {"start": 17, "end": 22},
            "answers": [
                {"question": "what", "start": 23, "end": 35},
                {"question": "who", "start": 14, "end": 16},
            ],
        }
    ],
}


def test_5w1h_keeps_its_offsets(read):
    (document,) = read(json.dumps(POST), "posts.jsonl")
    assert (document.id, document.source, document.text) == ("7", "forum", POST["text"])
    assert [len(sentence.frames) for sentence in document.sentences] == [0, 1]
    (event,) = document.events
    assert event.predicate.text == "wanna"
    answers = [(a.role, a.question, a.text) for a in event.arguments]
    assert answers == [(None, "who", "We"), (None, "what", "swim at noon")]


def test_results_read_back(read):
    documents = read(CONLL)
    assert read(json.dumps(documents[0].to_dict()), "results.txt") == documents


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.conll", b"\xef\xbb\xbf" + CONLL.replace("\n", "\r\n").encode()),
        ("padded.txt", "\n\n" + CONLL.replace(" ", " \t") + " \n\n"),
        ("packed.conll.gz", gzip.compress(CONLL.encode())),
    ],
)
def test_files_as_people_save_them(read, name, content):
    assert read(content, name) == read(CONLL)


def test_folder_is_read_in_order_without_duplicates_or_strays(tmp_path):
    (tmp_path / "b").mkdir()
    names = ["a.conll", "b/c.v4_gold_conll", "b/c.v4_auto_conll", "b/d.v4_auto_conll"]
    for name in [*names, "README.md", "._a.conll"]:
        (tmp_path / name).write_text(CONLL.replace("d 0", f"{name} 0"), encoding="utf-8")
    sources = [document.source for document in read_corpus(tmp_path)]
    assert sources == ["a.conll", "b/c.v4_gold_conll", "b/d.v4_auto_conll"]


@pytest.mark.parametrize("name", ["empty.conll", "empty.jsonl"])
def test_empty_file_has_no_documents(read, name):
    assert read("", name) == []


def test_format_overrides_detection(read):
    with pytest.raises(InputError, match="line 1: not valid JSON"):
        read(CONLL, format="karaka")
    with pytest.raises(InputError, match="unknown corpus format 'xml'"):
        read(CONLL, format="xml")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", CONLL.encode("utf-16"), "not UTF-8"),
        ("a.conll.gz", gzip.compress(CONLL.encode())[:-9], "not a whole gzip file"),
        ("a.txt", "Just some prose.\n", "line 1: "),
        ("a.jsonl", "[1]", "line 1: expected a JSON object"),
        ("a.jsonl", '{"text": "Unlabelled."}', "line 1: not a Karaka result"),
        ("a.jsonl", json.dumps(POST) + "\n\n{", "line 3: not valid JSON"),
        ("a.jsonl", json.dumps(POST | {"text": "Short"}), "line 1: 23 to 35 is not a span"),
        ("a.jsonl", json.dumps(POST | {"events": [3]}), "line 1: .* must be a JSON object"),
        ("a.jsonl", json.dumps(POST).replace("who", "whom"), "line 1: the question 'whom'"),
    ],
)
def test_bad_files_are_named(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}[:,] {message}"):
        read(content, name)


def test_result_with_edited_text_is_refused(read):
    record = read(CONLL)[0].to_dict() | {"text": "Zoe K. ran"}
    with pytest.raises(InputError, match=r"line 1: .*'ran' is not the text from 4 to 7"):
        read(json.dumps(record), "edited.jsonl")


def test_missing_corpus_fails_before_iteration(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_corpus(tmp_path / "absent.conll")
    with pytest.raises(InputError, match="holds no files"):
        read_corpus(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_detection_does_not_eat_the_start_of_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="cannot be read twice"):
        list(read_corpus(tmp_path / "pipe"))
