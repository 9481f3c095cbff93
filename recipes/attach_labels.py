"""Join Karaka's model-made labels to the raw text that they label, as corpora.

    python recipes/attach_labels.py data/raw data

A line of a file in `labels/` has the `line_key` of a line of raw text, the `span` of it that is
labelled, and `frames`, each `[start, end, kind, lemma, roleset, [[label, start, end], ...]]`.
A label is a role, a question or the particle's, and its offsets count from the start of the span.
"""

import argparse
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any

import orjson

from karaka.corpora.answers import split_with_frames
from karaka.corpora.files import read_lines, read_records
from karaka.document import QUESTIONS, Argument, Document, Frame, Span
from karaka.models.lexicon import PARTICLE


def line_key(line: str) -> str:
    return blake2b(line.encode(), digest_size=8).hexdigest()


def _frame(text: str, row: list[Any]) -> Frame:
    start, end, kind, lemma, roleset, labelled = row
    predicate, particle, arguments = Span(text[start:end], start, end), None, []
    for label, start, end in labelled:
        if label == PARTICLE:
            particle = Span(text[start:end], start, end)
        else:
            role, question = (None, label) if label in QUESTIONS else (label, None)
            arguments.append(Argument(text[start:end], start, end, role, question))
    return Frame(predicate, kind, lemma, roleset, tuple(arguments), particle)


def _documents(labels: Path, lines: Mapping[str, tuple[str, str]]) -> Iterator[Document]:
    for number, record in read_records(labels):
        if record["line_key"] in lines:
            source, line = lines[record["line_key"]]
            text = line[slice(*record["span"])]
            frames = [_frame(text, row) for row in record["frames"]]
            yield Document(text, split_with_frames(text, frames), id=str(number), source=source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("raw", type=Path, help="a folder of .txt or .txt.gz files")
    parser.add_argument("output", type=Path, help="the folder to write the corpora into")
    parser.add_argument("--labels", type=Path, default=Path(__file__).with_name("labels"))
    arguments = parser.parse_args()

    lines = {
        line_key(line): (path.name.partition(".")[0], line)
        for path in sorted(arguments.raw.glob("*.txt*"))
        for line in (line.removesuffix("\n") for line in read_lines(path))
    }
    for labels in sorted(arguments.labels.glob("*.jsonl.gz")):
        records = [orjson.dumps(d.to_dict()) + b"\n" for d in _documents(labels, lines)]
        if not records:
            parser.error(f"{arguments.raw} holds none of the text that {labels.name} labels")
        arguments.output.mkdir(parents=True, exist_ok=True)
        (arguments.output / labels.stem).write_bytes(b"".join(records))
        print(f"wrote {labels.stem}: {len(records):,} of {len(list(read_lines(labels))):,} texts")


if __name__ == "__main__":
    main()
