"""Every mention, kept on disk, so that memory need hold only the frequent rows.

The first pass finds which rows may be frequent, by lossy counting. Later passes over the
temporary files count those rows exactly and draw their examples.
"""

import marshal
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, compress, repeat
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from karaka.report.mentions import Event, Mark
from karaka.report.tables import Row, Stance, Table

_BATCH_EVENTS = 2000
_SAMPLES = 120
# A longer post is quoted by the sentence, and a longer sentence around its verb.
_MAX_QUOTE = 600


class Sample(NamedTuple):
    """One event, with enough of its post to quote it."""

    id: str
    source: str | None
    date: str | None
    text: str
    offset: int
    """Where `text` starts in the post, which is what the marks count from."""
    first_key: str
    marks: list[Mark]
    score: float

    @property
    def clarity(self) -> float:
        """How well the post serves as an example: surely labelled, and short."""
        return self.score - len(self.text) / _MAX_QUOTE


class Ledger:
    def __init__(self, max_rows: int) -> None:
        self._max_rows = max_rows
        self._mention_file, self._sample_file = TemporaryFile(), TemporaryFile()  # noqa: SIM115
        self._candidates: Counter[str] = Counter()
        self._event_count = 0
        self.floor = 0
        """Every row with more mentions than this is among the candidates."""
        self._start_batch()

    def close(self) -> None:
        self._mention_file.close()
        self._sample_file.close()

    def _start_batch(self) -> None:
        # For each stance, the mentions' keys, and their events' indices into the batch.
        self._keys: list[list[str]] = [[] for _ in Stance]
        self._events: list[list[int]] = [[] for _ in Stance]
        self._posts: list[int] = []
        # Each is packed by itself, since a later pass unpacks few of them.
        self._samples: list[bytes] = []

    def add(self, post: int, id: str, result: Mapping[str, Any], event: Event) -> None:
        stance, keys, marks, score, start, end = event
        self._keys[stance] += keys
        self._events[stance] += [len(self._posts)] * len(keys)
        self._posts.append(post)
        text, offset = result["text"], 0
        if len(text) > _MAX_QUOTE:
            offset = (
                start if end - start <= _MAX_QUOTE else max(start, marks[0][0] - _MAX_QUOTE // 2)
            )
            text = text[offset : min(end, offset + _MAX_QUOTE)]
        source, date = result.get("source"), result.get("date")
        self._samples.append(marshal.dumps((id, source, date, text, offset, keys[0], marks, score)))
        if len(self._posts) >= _BATCH_EVENTS:
            self._flush()

    def _flush(self) -> None:
        _write((self._keys, self._events, self._posts), self._mention_file)
        _write(self._samples, self._sample_file)
        self._event_count += len(self._posts)
        self._candidates.update(chain.from_iterable(self._keys))
        self._start_batch()
        if len(self._candidates) > self._max_rows:
            # No row loses more than `cut` here, so none loses more than `floor` in all.
            cut = sorted(self._candidates.values(), reverse=True)[self._max_rows // 2]
            self._candidates = Counter({k: n for k, n in self._candidates.items() if n > cut})
            self.floor += cut

    def tables(self) -> dict[Table, list[Row]]:
        """End the first pass, and count. Rows are ordered by their stated mentions."""
        self._flush()
        counters: list[Counter[str]] = [Counter() for _ in Stance]
        for batch_keys, _, _ in _read(self._mention_file):
            for counter, keys in zip(counters, batch_keys, strict=True):
                counter.update(filter(self._candidates.__contains__, keys) if self.floor else keys)
        tables: dict[Table, list[Row]] = {table: [] for table in Table}
        named = {table.value: table for table in Table}
        shared: dict[tuple[int, ...], tuple[int, ...]] = {}  # Most rows have the same few counts.
        while self._candidates:
            key, _ = self._candidates.popitem()
            counts = tuple(map(dict.pop, counters, repeat(key), repeat(0)))
            if sum(counts) > self.floor:
                name, *parts = key.split("\t")
                row = Row(named[name], tuple(parts), shared.setdefault(counts, counts))
                tables[row.table].append(row)
        for rows in tables.values():
            rows.sort(key=_rank)
        return tables

    def stated(self, keys: Collection[str]) -> Iterator[tuple[int, Sample]]:
        """Every event that states one of the rows, after its post's number."""
        for (batch_keys, events, posts), batch in self._batches():
            for _, event in _among(keys, batch_keys[Stance.stated], events[Stance.stated]):
                yield posts[event], _sample(batch[event])

    def spread(self, most: int) -> Iterator[tuple[bool, Sample]]:
        """Events from all over the input, each after whether it is stated."""
        stride = -(-self._event_count // most) or 1
        for (_, events, _), batch in self._batches():
            stated = set(events[Stance.stated])
            for event in range(0, len(batch), stride):
                yield event in stated, _sample(batch[event])

    def _batches(self) -> Iterator[tuple[Any, Any]]:
        return zip(_read(self._mention_file), _read(self._sample_file), strict=True)

    def samples(self, rows: Collection[Row]) -> dict[tuple[str, Stance], list[Sample]]:
        """Events of each row and stance, spread evenly over the input."""
        strides = [
            {row.key: -(-row.counts[stance] // _SAMPLES) for row in rows} for stance in Stance
        ]
        seen = [dict.fromkeys(stride, 0) for stride in strides]
        samples: dict[tuple[str, Stance], list[Sample]] = defaultdict(list)
        for (keys, events, _), batch in self._batches():
            for stance, stride, count in zip(Stance, strides, seen, strict=True):
                for key, event in _among(stride, keys[stance], events[stance]):
                    if not count[key] % stride[key]:
                        samples[key, stance].append(_sample(batch[event]))
                    count[key] += 1
        return samples


def _sample(packed: bytes) -> Sample:
    return Sample._make(marshal.loads(packed))


def _rank(row: Row) -> tuple[int, bool, int, tuple[str, ...]]:
    """Among equals, a whole triple tells more than one without an object."""
    return -row.counts[Stance.stated], not row.parts[-1], -sum(row.counts), row.parts


def _among(
    wanted: Collection[str], keys: list[str], events: list[int]
) -> Iterator[tuple[str, int]]:
    return compress(zip(keys, events, strict=True), map(wanted.__contains__, keys))


def _write(batch: Any, file: IO[bytes]) -> None:
    data = marshal.dumps(batch)
    file.write(len(data).to_bytes(8))
    file.write(data)


def _read(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    while size := int.from_bytes(file.read(8)):
        yield marshal.loads(file.read(size))
