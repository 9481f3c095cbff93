import json
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

from karaka.corpora import read_corpus
from karaka.corpora.label_studio import INTERFACE, to_task
from karaka.document import QUESTIONS
from karaka.errors import InputError

# Written by Label Studio 1.23. Of four imported tasks three were submitted, two of them with a
# `when` that was selected in the browser after an emoji and linked from the answer to the verb.
EXPORT = Path(__file__).with_name("label-studio-export.json")
TEXT = "🎉 Ann baked bread and sold it today."


def region(phrase, label, **changes):
    start = TEXT.index(phrase)
    value = {"start": start, "end": start + len(phrase), "text": phrase, "labels": [label]}
    return {"id": phrase, "type": "labels", "value": value | changes}


def link(source, target):
    return {"type": "relation", "from_id": source, "to_id": target}


def task(*result, id=1, **changes):
    return {"id": id, "data": {"text": TEXT}, "annotations": [{"result": result}]} | changes


def events(doc):
    return [(e.predicate.text, [(a.question, a.text) for a in e.arguments]) for e in doc.events]


BAKED, ANN = region("baked", "verb"), region("Ann", "who")


@pytest.fixture
def read(tmp_path):
    def save_and_read(*tasks):
        (tmp_path / "tasks.json").write_text(json.dumps(tasks, indent=2))
        return list(read_corpus(tmp_path / "tasks.json"))

    return save_and_read


def test_a_real_export_is_read():
    docs = list(read_corpus(EXPORT))
    assert [(doc.id, doc.source, doc.model) for doc in docs] == [
        (id, "p.jsonl", None) for id in "312"
    ]
    assert events(docs[0]) == []
    assert events(docs[1]) == [
        ("fixed", [("who", "The crew"), ("what", "the pump")]),
        ("sold", [("who", "We"), ("what", "the van"), ("when", "on Friday"), ("when", "at dusk")]),
    ]
    assert events(docs[2]) == [
        ("baked", [("who", "Ann"), ("what", "bread")]),
        ("sold", [("who", "Ann"), ("what", "it"), ("when", "Wow 😀\nso  cool")]),
    ]


def test_tasks_read_back_as_a_models_labels(read):
    docs = list(read_corpus(EXPORT))
    restored = read(*map(to_task, docs))
    assert [doc.sentences for doc in restored] == [doc.sentences for doc in docs]
    assert all(doc.model for doc in restored)


def test_the_interface_has_every_label():
    labels = ElementTree.fromstring(INTERFACE).iter("Label")
    assert [label.get("value") for label in labels] == ["verb", *QUESTIONS]


def test_an_export_gives_no_label_that_a_person_did_not_submit(read):
    predictions = [{"result": [BAKED]}]
    untouched = task(annotations=[], predictions=predictions)
    skipped = task(annotations=[{"result": [BAKED], "was_cancelled": True}])
    (doc,) = read(untouched, skipped, task(id=3, predictions=predictions))
    assert (doc.id, doc.events) == ("3", ())
    with pytest.raises(InputError, match="no task has a submitted annotation"):
        read(untouched, skipped)


@pytest.mark.parametrize(("is_truth", "verb"), [(False, "sold"), (True, "baked")])
def test_ground_truth_wins_and_then_the_latest(read, is_truth, verb):
    later = {"result": [region("sold", "verb")], "updated_at": "2024-02-01T00:00:00Z"}
    earlier = {"result": [BAKED], "updated_at": "2024-01-01T00:00:00Z", "ground_truth": is_truth}
    assert events(read(task(annotations=[later, earlier]))[0]) == [(verb, [])]


def test_slips_of_the_mouse_are_harmless(read):
    (doc,) = read(
        task(
            BAKED, region(" baked ", "verb"), region(" Ann ", "who"), {"type": "choices"},
            link("baked", " Ann "), link(" Ann ", " baked "), link("baked", "deleted"),
        )
    )  # fmt: skip
    assert events(doc) == [("baked", [("who", "Ann")])]


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([BAKED, ANN], "the who 'Ann' is linked to no verb"),
        ([BAKED, region("sold", "verb"), link("baked", "sold")], "link verbs to answers only"),
        ([ANN, region("bread", "what"), link("Ann", "bread")], "link verbs to answers only"),
        ([region("sold it", "verb")], "several words"),
        ([BAKED, region("Ann baked", "who"), link("baked", "Ann baked")], "overlaps 'baked'"),
        ([BAKED, region("Ann", "whom"), link("baked", "Ann")], "the question 'whom'"),
        ([region("baked", "verb", start=7, end=12)], "'baked' is not the text from 7 to 12"),
        ([region("baked", "verb", end=99)], "not a span"),
        ([region("baked", "verb", labels=[])], "exactly one label"),
        ([region(" ", "verb")], "only white space"),
        ([{"type": "labels"}], "not in Label Studio's format"),
    ],
)
def test_faulty_tasks_are_all_named(read, result, message):
    with pytest.raises(InputError, match=f"tasks.json: task 4: .*{message}.*faults: 9\\)"):
        read(task(BAKED), task(*result, id=4), task(*result, id=9))


def test_an_export_without_links_is_refused(read):
    with pytest.raises(InputError, match="not JSON-MIN"):
        read({"text": TEXT, "label": [BAKED["value"]]})
