"""Sentences a second for the tree model, from given trees and from words.

    python benchmarks/tree_speed.py data

Loading is not timed. Each figure is the median of three passes over the timing set.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter

from timing_set import timing_set

import karaka
from karaka.evaluation.gold import with_predicates_given, words_only


def sentences_per_second(labeler: karaka.Labeler, documents: list[karaka.Document]) -> float:
    list(labeler.pipe(documents[:100]))
    seconds = []
    for _ in range(3):
        start = perf_counter()
        list(labeler.pipe(documents))
        seconds.append(perf_counter() - start)
    return len(documents) / median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("--model", default="tree")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    gold = timing_set(arguments.data)
    inputs = {
        "trees and predicates given": list(map(with_predicates_given, gold)),
        "trees given": [
            replace(doc, sentences=tuple(replace(s, frames=()) for s in doc.sentences))
            for doc in gold
        ],
        "words only, so parsing too": [words_only(doc, predicates_given=False) for doc in gold],
    }
    labeler = karaka.load(arguments.model, threads=arguments.threads)
    print(f"{labeler.version}, {len(gold):,} sentences, {arguments.threads} threads")
    for name, documents in inputs.items():
        print(f"{name}: {sentences_per_second(labeler, documents):,.0f} sentences/s", flush=True)


if __name__ == "__main__":
    main()
