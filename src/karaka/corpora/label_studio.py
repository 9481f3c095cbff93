"""Label Studio's JSON, out and back: a task is a post, and an arrow ties an answer to its verb.

Its offsets count code points, as Karaka's do.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import orjson

from karaka.corpora.answers import parse_answers, span_at
from karaka.corpora.files import read_lines
from karaka.document import Document, Span
from karaka.errors import InputError

Json = dict[str, Any]

_VERB = "verb"
_TASKS_NAMED = 20

INTERFACE = """\
<View>
  <Header size="5" value="Mark each main verb and its answers, and link every answer to its verb."/>
  <Labels name="label" toName="text">
    <Label value="verb" background="#555555"/>
    <Label value="who" background="#0072b2"/>
    <Label value="what" background="#e69f00"/>
    <Label value="when" background="#009e73"/>
    <Label value="where" background="#cc79a7"/>
    <Label value="why" background="#d55e00"/>
    <Label value="how" background="#56b4e9"/>
  </Labels>
  <Style>.lsf-htx-richtext { font-size: 20px; line-height: 4; padding-top: 30px; }</Style>
  <Text name="text" value="$text" saveTextResult="yes"/>
</View>
"""
"""The project's labelling interface, whose names the tasks refer to."""


def to_task(doc: Document) -> Json:
    """A task that holds the document's events as a prediction, for a person to correct."""
    regions: dict[str, Json] = {}

    def region(span: Span, label: str) -> str:
        # One phrase that answers the same question for two verbs is one region with two arrows.
        id = f"{label}-{span.start}-{span.end}"
        value = {"start": span.start, "end": span.end, "text": span.text, "labels": [label]}
        regions[id] = {
            "id": id, "from_name": "label", "to_name": "text", "type": "labels", "value": value,
        }  # fmt: skip
        return id

    arrows = []
    for event in doc.events:
        verb = region(event.predicate, _VERB)
        arrows += [
            {
                "type": "relation",
                "from_id": verb,
                "to_id": region(a, a.question),
                "direction": "right",
            }
            for a in event.arguments
            if a.question
        ]
    return {
        # Label Studio numbers the tasks itself, and shows that number as `id`.
        "data": {"text": doc.text, "post_id": doc.id, "source": doc.source},
        "predictions": [{"model_version": doc.model, "result": [*regions.values(), *arrows]}],
    }


def read_tasks(path: Path) -> Iterator[Document]:
    """The corrected posts of an export, or the model's labels in a file that is yet to be imported.

    Only the model's labels have `Document.model` set. The two are never mixed.
    """
    try:
        tasks = orjson.loads("".join(read_lines(path)))
    except orjson.JSONDecodeError as error:
        raise InputError.at(path, error.lineno, f"not valid JSON: {error.msg}") from error
    if not isinstance(tasks, list) or not all(
        isinstance(task, dict) and isinstance(task.get("data"), dict) for task in tasks
    ):
        cause = "not JSON Lines, nor Label Studio's tasks (export those as JSON, not JSON-MIN)"
        raise InputError.at(path, None, cause)
    is_export = any("annotations" in task for task in tasks)
    documents, faults = [], []
    for number, task in enumerate(tasks, 1):
        name = str(task.get("id", number))
        try:
            if labels := _chosen(task.get("annotations" if is_export else "predictions") or []):
                document = _document(task["data"], labels["result"], name)
                model = None if is_export else labels.get("model_version") or "unknown"
                documents.append(replace(document, model=model))
        except InputError as error:
            faults.append((name, str(error)))
        except (KeyError, TypeError, AttributeError):
            faults.append((name, "its labels are not in Label Studio's format for spans of text"))
    if faults:
        raise InputError.at(path, None, _describe(faults))
    if tasks and not documents:
        raise InputError.at(path, None, "no task has a submitted annotation")
    return iter(documents)


def _describe(faults: list[tuple[str, str]]) -> str:
    """Name every faulty task, so that one visit to Label Studio mends them all."""
    (name, cause), *rest = faults
    others = ", ".join(name for name, _ in rest[:_TASKS_NAMED]) + ", …" * (len(rest) > _TASKS_NAMED)
    return f"task {name}: {cause}" + (f" (other tasks with faults: {others})" if rest else "")


def _chosen(annotations: list[Json]) -> Json | None:
    """The one marked as ground truth, or else the latest that was not a skip."""
    return max(
        (item for item in reversed(annotations) if not item.get("was_cancelled")),
        key=lambda item: (bool(item.get("ground_truth")), item.get("updated_at") or ""),
        default=None,
    )


def _document(data: Json, result: list[Json], task: str) -> Document:
    text = data["text"]
    regions = {r["id"]: _region(text, r["value"]) for r in result if r["type"] == "labels"}
    events: dict[Span, set[tuple[Span, str]]] = {
        span: set() for span, label in regions.values() if label == _VERB
    }
    for arrow in (item for item in result if item["type"] == "relation"):
        if arrow["from_id"] not in regions or arrow["to_id"] not in regions:
            continue  # left over from a deleted region
        # People draw arrows either way.
        ends = regions[arrow["from_id"]], regions[arrow["to_id"]]
        verb, answer = sorted(ends, key=lambda end: end[1] != _VERB)
        if verb[1] != _VERB or answer[1] == _VERB:
            raise InputError(
                f"{verb[0].text!r} is linked to {answer[0].text!r}; link verbs to answers only"
            )
        events[verb[0]].add(answer)
    linked = set().union(*events.values())
    for span, label in regions.values():
        if label != _VERB and (span, label) not in linked:
            raise InputError(f"the {label} {span.text!r} is linked to no verb; link or delete it")
    return parse_answers(
        {
            "id": data.get("post_id") or task,
            "source": data.get("source"),
            "text": text,
            "events": [_event(verb, answers) for verb, answers in events.items()],
        }
    )


def _event(verb: Span, answers: set[tuple[Span, str]]) -> Json:
    if len(verb.text.split()) > 1:
        raise InputError(f"the verb {verb.text!r} is several words; mark the main verb alone")
    spans = sorted([verb, *(span for span, _ in answers)], key=lambda span: (span.start, span.end))
    for first, second in pairwise(spans):
        if second.start < first.end:
            raise InputError(f"in the event {verb.text!r}, {first.text!r} overlaps {second.text!r}")
    return {
        "predicate": verb.to_dict(),
        "answers": [span.to_dict() | {"question": question} for span, question in answers],
    }


def _region(text: str, value: Mapping[str, Any]) -> tuple[Span, str]:
    """A region's span, without the spaces that a mouse picks up, and its label."""
    span = span_at(text, value)
    if _visible(value.get("text") or span.text) != _visible(span.text):
        raise InputError(f"{value['text']!r} is not the text from {span.start} to {span.end}")
    if len(value["labels"]) != 1:
        raise InputError(f"{span.text!r} needs exactly one label")
    if not (trimmed := span.text.strip()):
        raise InputError(f"the {value['labels'][0]} at {span.start} is only white space")
    start = span.start + span.text.index(trimmed)
    return Span(trimmed, start, start + len(trimmed)), value["labels"][0]


def _visible(text: str) -> str:
    # Label Studio copies a line break in a region as a backslash and an n.
    return "".join(text.replace("\\n", " ").split())
