"""Builds the open corpora from their upstream sources."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import orjson

from karaka.corpora.build import upstream
from karaka.corpora.build.ewt import build_ewt
from karaka.corpora.build.examples import build_examples
from karaka.corpora.build.masc import build_masc
from karaka.corpora.build.qasrl import build_bank, build_gold_standard
from karaka.corpora.conll import format_sentence
from karaka.corpora.files import read_lines
from karaka.corpora.rolesets import format_rolesets, parse_frame_files
from karaka.document import Document
from karaka.errors import InputError


def build_corpora(
    out: str | PathLike[str],
    local: str | PathLike[str] | None = None,
    *,
    mirror: str = upstream.GITHUB,
    report: Callable[[str], None] = lambda message: None,
) -> None:
    """Write the corpora into `out`, from the copies in `local` and otherwise by download.

    `report` is given a line for each download, each file written and each corpus skipped.
    """
    if local is not None and not Path(local).is_dir():
        raise InputError.at(local, None, "no such folder")
    sources = _Sources(None if local is None else Path(local), mirror, report)
    folder = _Output(Path(out), report)
    folder.path.mkdir(parents=True, exist_ok=True)

    held_out: list[Document] = []
    propbank, treebank = sources.fetch(upstream.PROPBANK_RELEASE), sources.fetch(upstream.UD_EWT)
    for split in ("train", "dev", "test"):
        documents = list(build_ewt(split, propbank, treebank))
        if not documents:
            raise InputError(f"the copy of propbank-release has no skeletons of EWT's {split} set")
        folder.write_corpus(f"ewt.{split}.conll", documents)
        if split != "train":
            held_out += documents

    frame_files = list(parse_frame_files(sources.fetch(upstream.PROPBANK_FRAMES)))
    rolesets = {roleset.id: roleset for roleset, _ in frame_files}
    folder.write("frames.json", [format_rolesets(rolesets.values())], f"{len(rolesets):,} rolesets")

    if path := sources.find("masc.conll"):
        masc = build_masc(path, rolesets)
        for split, documents in masc.items():
            folder.write_corpus(f"masc.{split}.conll", documents)
        held_out += masc["dev"]
    folder.write_corpus("frame-examples.jsonl", list(build_examples(frame_files, held_out)))

    if path := sources.find("qasrl-bank-part.jsonl"):
        folder.write_corpus("qasrl.train.jsonl", list(build_bank(path)))
    folder.write_corpus("qasrl.dev.jsonl", build_gold_standard(sources.fetch(upstream.QASRL_GS)))

    for split in ("train", "dev", "unlabelled"):
        if path := sources.find(f"tweets-5w1h/{split}.jsonl"):
            posts = list(read_lines(path))
            folder.write(f"tweets.{split}.jsonl", posts, f"{len(posts):,} posts")


@dataclass(frozen=True, slots=True)
class _Sources:
    local: Path | None
    mirror: str
    report: Callable[[str], None]

    def fetch(self, repository: upstream.Repository) -> dict[str, bytes]:
        if self.local and (copy := repository.find_copy(self.local)):
            return repository.read_copy(copy)
        self.report(f"downloading {repository.owner}/{repository.name}")
        return repository.download(self.mirror)

    def find(self, name: str) -> Path | None:
        """A file that cannot be downloaded, gzipped or not."""
        for path in (self.local / name, self.local / f"{name}.gz") if self.local else ():
            if path.is_file():
                return path
        self.report(f"skipped {name}: it has no download, and no local copy was found")
        return None


@dataclass(frozen=True, slots=True)
class _Output:
    path: Path
    report: Callable[[str], None]

    def write_corpus(self, name: str, documents: list[Document]) -> None:
        predicates = sum(len(document.frames) for document in documents)
        formatted = _as_conll(documents) if name.endswith(".conll") else _as_jsonl(documents)
        self.write(name, formatted, f"{len(documents):,} sentences, {predicates:,} predicates")

    def write(self, name: str, parts: Iterable[str], summary: str) -> None:
        """Replace the file in one step, so that a kill leaves no short corpus to train on."""
        partial = self.path / f".{name}.partial"
        partial.write_bytes("".join(parts).encode())
        partial.replace(self.path / name)
        self.report(f"wrote {name}: {summary}")


def _as_conll(documents: Iterable[Document]) -> Iterable[str]:
    written: Counter[str] = Counter()
    for document in documents:
        name = document.source or "-"
        yield format_sentence(document.sentences[0], name, written[name])
        written[name] += 1


def _as_jsonl(documents: Iterable[Document]) -> Iterable[str]:
    return (orjson.dumps(document.to_dict()).decode() + "\n" for document in documents)
