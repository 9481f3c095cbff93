"""Score word and sentence splitting against EWT and Tweebank.

    python benchmarks/word_boundaries.py UD_English-EWT \
        propbank-release/docs/evaluation/ewt.dev.txt Tweebank/en-ud-tweet-dev.conllu

A word is right when both its offsets are. EWT's sentences are joined into their paragraphs, and
only the breaks inside a paragraph are scored, since its end comes free.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from karaka.text import split


@dataclass
class Passage:
    """A paragraph or a tweet, with its gold words and the offsets where later sentences start."""

    text: str = ""
    words: set[tuple[int, int]] = field(default_factory=set)
    breaks: set[int] = field(default_factory=set)

    def add(self, sentence: str, forms: list[str]) -> None:
        if self.text:
            self.text += " "
            self.breaks.add(len(self.text))
        end = len(self.text)
        self.text += sentence
        for form in forms:
            start = self.text.index(form, end)
            end = start + len(form)
            self.words.add((start, end))


def read_passages(path: Path, opening: str) -> Iterator[Passage]:
    """The passages of a CoNLL-U file, where a comment starting with `opening` begins each."""
    passage = Passage()
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.strip().split("\n")
        if passage.text and any(line.startswith(opening) for line in lines):
            yield passage
            passage = Passage()
        text = next(line for line in lines if line.startswith("# text = "))
        rows = (line.split("\t") for line in lines)
        passage.add(text.removeprefix("# text = "), [row[1] for row in rows if row[0].isdigit()])
    yield passage


def read_ewt(treebank: Path, listing: Path) -> Iterator[Passage]:
    for name in listing.read_text(encoding="utf-8").split():
        genre, *_, document = name.removesuffix(".conllu").split("/")
        path = treebank / "not-to-release" / "sources" / genre / f"{document}.conllu"
        yield from read_passages(path, "# newpar")


def report(name: str, pairs: Iterable[tuple[set, set]]) -> None:
    counts = [(len(gold & found), len(gold), len(found)) for gold, found in pairs]
    right, gold, found = map(sum, zip(*counts, strict=True))
    print(
        f"{name:<20} precision {100 * right / found:.2f}  recall {100 * right / gold:.2f}"
        f"  F1 {200 * right / (gold + found):.2f}  ({gold:,} gold)"
    )


def found_words(text: str) -> set[tuple[int, int]]:
    return {(word.start, word.end) for sentence in split(text) for word in sentence.words}


def found_breaks(text: str) -> set[int]:
    return {sentence.start for sentence in split(text)[1:]}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("treebank", type=Path, help="a copy of UD_English-EWT")
    parser.add_argument("listing", type=Path, help="PropBank's list of a split's documents")
    parser.add_argument("tweebank", type=Path, help="a Tweebank CoNLL-U file")
    paths = parser.parse_args()
    ewt = list(read_ewt(paths.treebank, paths.listing))
    tweets = read_passages(paths.tweebank, "# tweet_id")
    report("EWT words", ((p.words, found_words(p.text)) for p in ewt))
    report("EWT sentence breaks", ((p.breaks, found_breaks(p.text)) for p in ewt))
    report("Tweebank words", ((p.words, found_words(p.text)) for p in tweets))


if __name__ == "__main__":
    main()
