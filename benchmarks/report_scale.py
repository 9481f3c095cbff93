"""Time `karaka report` on a million results, and measure its peak memory.

    python benchmarks/report_scale.py

The results are generated: dated posts of two sentences, with verb, auxiliary and noun frames.
Their words follow Zipf's law over an open vocabulary, so that new answers never stop coming, and
few texts repeat. The command writes both the page and the CSV; start-up is included.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import orjson

SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
NOUNS, PLACES, VERBS = 2_000_000, 50_000, 5_000
RETWEET_SHARE = 0.05
START = datetime(2024, 1, 1, tzinfo=UTC)

Json = dict[str, Any]


def word(rng: random.Random, vocabulary: int) -> str:
    """A word whose frequency is inverse to its rank."""
    rank, syllables = int(vocabulary ** rng.random()) + len(SYLLABLES), []
    while rank:
        rank, index = divmod(rank, len(SYLLABLES))
        syllables.append(SYLLABLES[index])
    return "".join(syllables)


def noun_phrase(rng: random.Random) -> list[str]:
    opening = rng.choice([[], [], ["the"], ["a"], [str(rng.randrange(2, 500))]])
    trailing = ["from", word(rng, NOUNS)] if rng.random() < 0.15 else []
    return [*opening, *(word(rng, NOUNS) for _ in range(rng.choice([1, 1, 2]))), *trailing]


class Post:
    """A result in the making."""

    def __init__(self) -> None:
        self.text = ""
        self.sentences: list[Json] = []

    def _span(self, words: list[str], tag: str = "NN") -> Json:
        start, sentence = len(self.text), self.sentences[-1]
        for item in words:
            sentence["words"].append([len(self.text), len(self.text) + len(item)])
            sentence["tags"].append(tag)
            self.text += item + " "
        sentence["end"] = len(self.text) - 1
        return {"text": " ".join(words), "start": start, "end": sentence["end"]}

    def _argument(self, role: str, question: str, words: list[str]) -> Json:
        return {"role": role, "question": question, **self._span(words), "score": 0.912}

    def _frame(self, predicate: Json, kind: str, lemma: str, arguments: list[Json]) -> Json:
        frame = {
            "predicate": predicate, "particle": None, "kind": kind, "lemma": lemma,
            "roleset": f"{lemma}.01", "negated": False, "modal": None, "arguments": arguments,
        }  # fmt: skip
        self.sentences[-1]["frames"].append(frame)
        return frame

    def add_sentence(self, rng: random.Random) -> None:
        self.sentences.append({"start": len(self.text), "frames": [], "words": [], "tags": []})
        subject = [rng.choice(["I", "we", "they"])] if rng.random() < 0.3 else noun_phrase(rng)
        acts = rng.random() < 0.75
        arguments = [self._argument("ARG0" if acts else "ARG1", "who", subject)]
        if rng.random() < 0.3:
            self._frame(self._span(["has"], "VBZ"), "auxiliary", "have", [])
        lemma = word(rng, VERBS)
        frame = self._frame(self._span([f"{lemma}ed"], "VBD"), "verb", lemma, arguments)
        frame["negated"], frame["modal"] = rng.random() < 0.06, rng.choice([None] * 9 + ["will"])
        if acts:
            arguments.append(self._argument("ARG1", "what", noun_phrase(rng)))
        if rng.random() < 0.3:
            place = f"{word(rng, PLACES).capitalize()}ton"
            arguments.append(self._argument("ARGM-LOC", "where", ["in", place]))
        if rng.random() < 0.06:
            arguments.append(self._argument("ARGM-CAU", "why", ["due", "to", *noun_phrase(rng)]))
        if rng.random() < 0.4:
            noun, owner = word(rng, VERBS), self._argument("ARG1", "what", noun_phrase(rng))
            self._frame(self._span([noun]), "noun", noun, [owner])
        self._span([rng.choice("......!!?")], ".")
        self._span([f"#{word(rng, NOUNS)}"])


def results(count: int) -> Iterator[Json]:
    rng, post = random.Random(0), Post()
    for number in range(count):
        if not number or rng.random() >= RETWEET_SHARE:
            post = Post()
            post.add_sentence(rng)
            post.add_sentence(rng)
        date = START + timedelta(seconds=int(90 * 86_400 * number / count))
        yield {
            "id": str(10**18 + number), "text": post.text, "source": "posts.jsonl",
            "line": number + 1, "model": "generated", "date": date.isoformat(),
            "author": word(rng, NOUNS), "sentences": post.sentences,
        }  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--results", type=int, default=1_000_000)
    count = parser.parse_args().results
    with tempfile.TemporaryDirectory() as name:
        source, page, table = (Path(name) / file for file in ("in.jsonl", "out.html", "out.csv"))
        with source.open("wb") as file:
            file.writelines(orjson.dumps(result) + b"\n" for result in results(count))
        command = [sys.executable, "-m", "karaka", "report", source, "-o", page, "-o", table]
        started = time.perf_counter()
        subprocess.run(command, check=True)
        seconds = time.perf_counter() - started
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(
            f"{count:,} results ({source.stat().st_size / 1e6:,.0f} MB): {seconds:.1f} s, "
            f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, peak memory {peak / 1e6:,.0f} MB"
        )


if __name__ == "__main__":
    main()
