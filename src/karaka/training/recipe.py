"""A recipe: the TOML file that says how a model is trained."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, PositiveFloat, PositiveInt, TypeAdapter, ValidationError

from karaka.errors import InputError
from karaka.training.examples import Annotates

T = TypeVar("T")
Probability = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Source:
    """A `[[train]]` table: one corpus, and how much of it an epoch holds."""

    path: str
    annotates: Annotates | Literal["teacher"] = "all"
    share: PositiveFloat = 1.0
    """Passes an epoch. With 0.5, each epoch takes the next half; with 2, every sentence twice."""
    noise: Probability = 0.0
    """The share of sentences that are rewritten as posts."""
    credit: str = ""
    texts: list[str] = field(default_factory=list)
    """The raw text whose labels `karaka distill` writes to `path`: files or patterns."""
    words: PositiveInt | None = None
    """How much of that text to label."""


@dataclass(frozen=True)
class Recipe:
    name: str
    train: list[Source]
    dev: list[str]
    """Corpora whose mean headline score picks the best epoch."""
    network: dict[str, Any]
    family: str = "transformer"
    frames: str | None = None
    teacher: str | None = None
    held_out: list[str] = field(default_factory=list)
    """Files whose sentences, like the dev corpora's, are kept out of the teacher's raw text."""
    licence: str = "unspecified"
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 1
    epochs: PositiveInt = 5
    patience: PositiveInt = 3
    """Stop after this many epochs without a better dev score."""
    batch_size: PositiveInt = 512
    learning_rate: PositiveFloat = 1e-3
    warmup: Probability = 0.06
    decay: bool = True
    """Whether the learning rate falls in a straight line to zero after the warm-up."""


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError.at(path, None, str(error)) from error
    recipe = parse_table(Recipe, table, str(path))
    if not recipe.train or not recipe.dev:
        raise InputError.at(path, None, "a recipe needs a [[train]] table and a dev corpus")
    if any(source.texts and source.annotates != "teacher" for source in recipe.train):
        raise InputError.at(path, None, 'a [[train]] table with texts needs annotates = "teacher"')
    return recipe


def parse_table(kind: type[T], table: dict[str, Any], where: str) -> T:
    """Check a TOML table against a dataclass, refusing unknown keys."""
    try:
        return TypeAdapter(kind).validate_python(table, extra="forbid")
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(str(part) for part in fault["loc"])
        cause = "no such setting" if fault["type"].startswith("unexpected") else fault["msg"]
        raise InputError.at(where, None, f"{key}: {cause}") from None
