"""Start-up, latency, cores, time outside the network, growth with size, and memory.

    python benchmarks/costs.py data [MEASURE ...]

Peak memory is read as Linux reports it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from timing_set import seconds, timing_set, write_lines

import karaka
from karaka.corpora import read_corpus
from karaka.records import Records, write_file

KARAKA = [sys.executable, "-m", "karaka"]


def command(*arguments: object) -> None:
    subprocess.run([*KARAKA, *map(str, arguments)], check=True, capture_output=True)


def start(data: Path, texts: list[str], folder: Path) -> None:
    print(f"karaka --help: {seconds(partial(command, '--help'), 9):.2f} s")
    print(f"cold start: {seconds(partial(command, 'label', '--text', texts[0]), 9):.2f} s")


def latency(data: Path, texts: list[str], folder: Path) -> None:
    labeler = karaka.load()
    posts = [document.text for document in read_corpus(data / "tweets.dev.jsonl")]
    typical = median(seconds(partial(labeler, post)) for post in posts)
    print(f"one post, warm: median {1000 * typical:.1f} ms")


def cores(data: Path, texts: list[str], folder: Path) -> None:
    one, two = (
        len(texts) / seconds(partial(list, karaka.load(threads=count).pipe(texts)))
        for count in (1, 2)
    )
    print(f"pipe: {one:.0f} a second on one core, {two:.0f} on two: {two / one:.2f}x")


def outside(data: Path, texts: list[str], folder: Path) -> None:
    labeler, inside = karaka.load(threads=1), []

    def timed(graph: Callable, **inputs: object) -> object:
        started = time.process_time()
        outputs = graph(**inputs)
        inside.append(time.process_time() - started)
        return outputs

    for name in "encoder", "arguments":
        setattr(labeler.model, name, partial(timed, getattr(labeler.model, name)))
    source = write_lines(texts, folder / "texts.txt")
    started = time.process_time()
    write_file(labeler.pipe(Records(source)), folder / "outside.jsonl")
    print(f"outside ONNX Runtime: {1 - sum(inside) / (time.process_time() - started):.1%} of CPU")


def growth(data: Path, texts: list[str], folder: Path) -> None:
    labeler = karaka.load()
    words = [word for text in texts for word in text.split() if word.isalpha()]
    sizes = {
        "records": lambda n: list(labeler.pipe(texts[: 300 * n])),
        "a longer document": lambda n: labeler("\n\n".join(texts[: 300 * n])),
        "a longer sentence": lambda n: labeler.label_words(words[: 1000 * n]),
    }
    for name, work in sizes.items():
        ratio = seconds(partial(work, 10)) / seconds(partial(work, 1), 3)
        print(f"ten times the text, as {name}: {ratio:.1f}x the time")


def memory(data: Path, texts: list[str], folder: Path) -> None:
    for count in 20_000, 200_000:
        numbered = [f"{n} {text}" for n, text in enumerate(islice(cycle(texts), count))]
        source = write_lines(numbered, folder / f"{count}.txt")
        process = subprocess.Popen([*KARAKA, "label", source, "-o", source.with_suffix(".jsonl")])
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"{count:,} distinct records: {usage.ru_maxrss * 1024 / 1e6:.0f} MB at most")


def main() -> None:
    measures = {f.__name__: f for f in (start, latency, cores, outside, growth, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(measures)}; by default, all")
    options = parser.parse_args()
    texts = [document.text for document in timing_set(options.data)]
    with tempfile.TemporaryDirectory() as folder:
        for name in options.measures or measures:
            measures[name](options.data, texts, Path(folder))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
