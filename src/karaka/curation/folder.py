"""A corpus folder: the pre-labelled parts, Label Studio's interface, and what was dropped."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import orjson

from karaka.corpora.label_studio import INTERFACE, to_task
from karaka.curation.selection import NO_HASHTAG, Selection
from karaka.curation.splitting import Split
from karaka.document import Document
from karaka.errors import InputError
from karaka.labeler import Labeler
from karaka.records import WriteOptions
from karaka.records.json_files import write_json

Watch = Callable[[Iterable[Document], int], Iterable[Document]]

# A browser rewrites or drops these, which would shift the offsets of what a person selects.
_CARRIAGE_RETURN = re.compile(r"\r\n?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def write_corpus(
    posts: Iterable[Document],
    folder: str | os.PathLike[str],
    labeler: Labeler,
    selection: Selection,
    split: Split,
    *,
    watch: Watch = lambda docs, total: docs,
) -> dict[str, Any]:
    """Fill a new or empty folder, and return the counts that are also in its summary.json.

    `watch` is given each part's labelled posts and their number, to show progress.
    """
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        # It may hold people's corrections, so nothing overrides this.
        raise InputError.at(folder, None, "already exists; name a new or empty folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    dropped = dict.fromkeys(selection.steps, 0)
    summary: dict[str, Any] = {"read": 0, "dropped": dropped}

    def select(log: BinaryIO) -> Iterator[Document]:
        for post in posts:
            summary["read"] += 1
            if (reason := selection.reason_to_drop(post)) is None:
                yield _for_annotation(post)
                continue
            dropped[reason] += 1
            if reason != NO_HASHTAG:
                record = {"step": reason} | post.to_dict()
                del record["sentences"]
                log.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))

    with TemporaryDirectory(".partial", f"{folder.name}.", folder.parent) as temporary:
        staging = Path(temporary)
        with (staging / "dropped.jsonl").open("wb") as log:
            sample = split.sample(select(log))
        if not sample:
            causes = "".join(f"; {step}: {count:,}" for step, count in dropped.items() if count)
            raise InputError(f"no post is left (read: {summary['read']:,}{causes})")
        if split.size:
            dropped["not in the sample"] = summary["read"] - sum(dropped.values()) - len(sample)
        parts = split.deal(sample)
        for name, part in parts.items():
            with (staging / part_file(name)).open("wb") as file:
                labelled = watch(labeler.pipe(part), len(part))
                write_json(map(to_task, labelled), file, WriteOptions())
        summary |= {
            "parts": {name: len(part) for name, part in parts.items()},
            "labelled_by_model": labeler.version,
            "settings": {"hashtags": selection.hashtags, **asdict(split)},
        }
        (staging / "label-studio.xml").write_text(INTERFACE, encoding="utf-8")
        (staging / "summary.json").write_bytes(orjson.dumps(summary, option=orjson.OPT_INDENT_2))
        folder.mkdir(exist_ok=True)
        for finished in sorted(staging.iterdir()):
            finished.rename(folder / finished.name)
    return summary


def part_file(name: str) -> str:
    return f"{name}.model-labelled.json"


def _for_annotation(post: Document) -> Document:
    """The post as a browser will show it, without the path of its file."""
    text = _CONTROL.sub(" ", _CARRIAGE_RETURN.sub("\n", post.text))
    source = post.source and Path(post.source).name
    return Document(text, id=post.id, source=source, author=post.author)
