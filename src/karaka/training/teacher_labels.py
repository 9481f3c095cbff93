"""The file of a teacher's labels: one `Example` a line, as JSON."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.training.examples import Example, PredicateTarget, SpanTarget


def encode_example(example: Example) -> bytes:
    return orjson.dumps(example, default=list, option=orjson.OPT_APPEND_NEWLINE)


class TeacherLabels(Sequence[Example]):
    """Lines stay bytes until they are drawn: as objects, millions of words would take gigabytes."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise InputError.at(path, None, "no such file; 'karaka distill' writes it")
        self._lines = path.read_bytes().splitlines()

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        data = orjson.loads(self._lines[index])
        predicates = [
            PredicateTarget(**{**item, "spans": [SpanTarget(**span) for span in item["spans"]]})
            for item in data["predicates"]
        ]
        tree = data["tree"] and [Constituent(*phrase) for phrase in data["tree"]]
        return Example(data["words"], data["tags"], data["kinds"], predicates, tree)
