"""Kinds of input that labelers get wrong. Only the listed answers are checked."""

import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("sentences.jsonl").read_text("utf-8").splitlines()
]
KNOWN_MISSES = {"one question, two answers"}


def answer(event, field):
    return event.negated if field == "negated" else [a.text for a in event.answers(field)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(default_labeler, case, request):
    if case["kind"] in KNOWN_MISSES:
        request.applymarker(pytest.mark.xfail(reason="the bundled model gets this wrong"))
    events = {event.predicate.text: event for event in default_labeler(case["text"]).events}
    expected = case["events"]
    found = {
        verb: {field: answer(events[verb], field) for field in expected.get(verb) or ()}
        if verb in events
        else None
        for verb in expected or events
    }
    assert found == expected


@pytest.mark.parametrize(
    ("text", "light"),
    [("The door opened.", False), ("We made soup.", False), ("The judge made a decision.", True)],
)
def test_only_a_verb_that_leans_on_a_noun_is_light(default_labeler, text, light):
    (event,) = default_labeler(text).events
    assert event.roleset.endswith(".LV") == light
