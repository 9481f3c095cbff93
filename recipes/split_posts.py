"""Split a 5W1H corpus by post, so that the rows of one post are never on both sides.

python recipes/split_posts.py data/tweets.train.jsonl data/tweets.90.jsonl data/tweets.10.jsonl
"""

import argparse
from pathlib import Path

from karaka.corpora import read_corpus
from karaka.curation import Split
from karaka.records.writing import write_file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("corpus", "train", "held_out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--share", type=float, default=0.1, help="how much is held out")
    arguments = parser.parse_args()

    parts = Split(dev=arguments.share, test=0).deal(list(read_corpus(arguments.corpus)))
    write_file(parts["train"], arguments.train)
    write_file(parts["dev"], arguments.held_out)


if __name__ == "__main__":
    main()
