"""Write a spaCy model's word vectors in GloVe's text format, most frequent word first.

    python recipes/write_vectors.py en_core_web_lg data/vectors.txt

The model is an installed package or a folder. GloVe's own files need no such step.
"""

import argparse
from pathlib import Path

import spacy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", help="a spaCy model with vectors: its name or its folder")
    parser.add_argument("output", type=Path)
    parser.add_argument("--words", type=int, default=100_000, help="how many to write")
    arguments = parser.parse_args()

    vocab = spacy.load(arguments.model).vocab
    # Words, unlike rows, are listed by frequency. Of those that share a row, the first owns it.
    owners: dict[int, str] = {}
    for key, row in vocab.vectors.key2row.items():
        owners.setdefault(row, vocab.strings[key])
    rows = [row for row, word in owners.items() if word.split() == [word]]
    if not rows:
        parser.error(f"{arguments.model} has no word vectors")
    with arguments.output.open("w", encoding="utf-8") as file:
        for row in rows[: arguments.words]:
            numbers = " ".join(f"{value:.5g}" for value in vocab.vectors.data[row].tolist())
            file.write(f"{owners[row]} {numbers}\n")


if __name__ == "__main__":
    main()
