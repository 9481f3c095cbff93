"""A recipe's training data, dealt out in the same seeded order on every run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Self

from karaka.corpora import read_corpus
from karaka.corpora.rolesets import Roleset, read_rolesets
from karaka.errors import InputError
from karaka.training.examples import Example, gold_examples
from karaka.training.noise import add_noise, run_on
from karaka.training.recipe import Recipe, Source
from karaka.training.teacher_labels import TeacherLabels

# Examples are sorted by length within a pool of at least this many, to save padding.
POOL_SIZE = 2048
_RUN_ON_SHARE, _RUN_ON_WORDS = 0.25, 16


@dataclass
class TrainingData:
    recipe: Recipe
    rolesets: Mapping[str, Roleset]

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        return cls(recipe, read_rolesets(Path(recipe.frames)) if recipe.frames else {})

    @cached_property
    def corpora(self) -> list[Sequence[Example]]:
        return [self._read(source) for source in self.recipe.train]

    def _read(self, source: Source) -> Sequence[Example]:
        examples: Sequence[Example]
        if source.annotates == "teacher":
            examples = TeacherLabels(Path(source.path))
        else:
            examples = [
                example
                for document in read_corpus(Path(source.path))
                for example in gold_examples(document, source.annotates, self.rolesets)
            ]
        if not examples:
            raise InputError.at(source.path, None, "it has no sentences to train on")
        return examples

    def gold(self) -> Iterator[Example]:
        for source, corpus in zip(self.recipe.train, self.corpora, strict=True):
            if source.annotates != "teacher":
                yield from corpus

    def pools(self, epoch: int) -> list[list[tuple[int, int]]]:
        """An epoch's (source, example) indices, shuffled and cut into pools."""
        drawn = []
        for number, (source, corpus) in enumerate(
            zip(self.recipe.train, self.corpora, strict=True)
        ):
            order = list(range(len(corpus)))
            Random(f"{self.recipe.seed} {number}").shuffle(order)
            count = max(1, round(source.share * len(corpus)))
            turns = range(epoch * count, (epoch + 1) * count)
            drawn += [(number, order[turn % len(order)]) for turn in turns]
        Random(f"{self.recipe.seed} epoch {epoch}").shuffle(drawn)
        pool_count = -(-len(drawn) // max(POOL_SIZE, self.recipe.batch_size))
        return [drawn[start::pool_count] for start in range(pool_count)]

    def examples(self, pool: list[tuple[int, int]], rng: Random) -> list[Example]:
        """A pool's examples, some of them rewritten as posts."""
        examples = []
        for number, index in pool:
            corpus = self.corpora[number]
            example = corpus[index]
            if rng.random() < self.recipe.train[number].noise:
                if len(example.words) <= _RUN_ON_WORDS and rng.random() < _RUN_ON_SHARE:
                    other = rng.choice(corpus)
                    if len(other.words) <= _RUN_ON_WORDS:
                        example = run_on(example, other, rng)
                example = add_noise(example, rng)
            examples.append(example)
        return examples
