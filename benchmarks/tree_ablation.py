"""The paper's network part by part, and the share of gold arguments that it can reach.

    python benchmarks/tree_ablation.py recipes/tree-paper.toml runs/tree-ablation

Each row is a short run of the recipe, scored on its first dev corpus with predicates given.
A finished run is not repeated.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import karaka
from karaka import Document
from karaka.corpora import read_corpus
from karaka.evaluation import headline
from karaka.evaluation.gold import OnGoldTrees, head_of, words_only
from karaka.structures.binary_trees import BinaryTree, binarise
from karaka.structures.pruning import Candidate, all_candidates, pruned_candidates
from karaka.training.recipe import read_recipe
from karaka.training.train import train

UNTIED = {"weights_by_tag": False, "weights_by_position": False}
VARIANTS = {
    "basic": UNTIED | {"top_node": False},
    "top-node": UNTIED,
    "tied-weights": {},
    "node-by-node": {"decoding": "node"},
}


def reachable(
    gold: Sequence[Document],
    parsed: Sequence[Document],
    find: Callable[[BinaryTree, int], list[Candidate]],
) -> float:
    """The percentage of gold argument spans that are candidates in the parsed documents' trees."""
    hits = []
    for wanted, found in zip(gold, parsed, strict=True):
        for sentence, parse in zip(wanted.sentences, found.sentences, strict=True):
            tree = binarise(parse.tree or (), parse.tags or [""] * len(parse.words))
            for frame in sentence.frames:
                candidates = find(tree, head_of(sentence, frame))
                spans = {(tree.starts[c.node], tree.ends[c.node]) for c in candidates}
                hits += [sentence.word_range(argument) in spans for argument in frame.arguments]
    return 100 * sum(hits) / len(hits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recipe", type=Path)
    parser.add_argument("output", type=Path, help="the folder for the runs")
    parser.add_argument("--epochs", type=int, default=3)
    # At the paper's 0.08, an unpruned network labels nothing in runs this short.
    parser.add_argument("--learning-rate", type=float, default=0.02)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()

    recipe = replace(
        read_recipe(arguments.recipe),
        epochs=arguments.epochs,
        learning_rate=arguments.learning_rate,
    )
    gold = list(read_corpus(recipe.dev[0]))
    words = (words_only(document, predicates_given=True) for document in gold)
    parsed = list(karaka.load(threads=arguments.threads, trees=True).pipe(words))

    print("| | gold trees | parser's trees |\n| --- | --- | --- |")
    for name, find in {"any node": all_candidates, "after pruning": pruned_candidates}.items():
        shares = (f"{reachable(gold, trees, find):.1f}%" for trees in (gold, parsed))
        print(f"| reachable, {name} | {' | '.join(shares)} |", flush=True)
    for pruning, (step, changes) in product((True, False), VARIANTS.items()):
        name = f"{step}-{'pruned' if pruning else 'unpruned'}"
        folder = arguments.output / name
        if not (folder / "model").exists():
            variant = replace(recipe, network=recipe.network | changes | {"pruning": pruning})
            train(variant, folder, threads=arguments.threads)
        labeler = karaka.load(folder / "model", threads=arguments.threads)
        scores = headline(OnGoldTrees(labeler.pipe, gold), gold), headline(labeler, gold)
        print(f"| {name} | {scores[0]:.1f} | {scores[1]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
