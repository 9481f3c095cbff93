"""The `[network]` table of an attention recipe."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

Share = Annotated[float, Field(ge=0, lt=1)]


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's network. docs/attention.md explains each setting."""

    vectors: str | None = None
    encoder_from: str | None = None
    labels: Literal["questions", "roles"] = "questions"
    vocabulary: PositiveInt = 40_000
    vector_width: PositiveInt = 300
    train_vectors: bool = True
    feature_width: NonNegativeInt = 0
    window: PositiveInt = 100
    encoder_width: PositiveInt = 256
    encoder_layers: PositiveInt = 1
    decoder_width: PositiveInt = 256
    attention_width: NonNegativeInt = 256
    aligned: bool = False
    dropout: Share = 0.0
    word_dropout: Share = 0.0
    max_gradient_norm: PositiveFloat | None = None
    beam: PositiveInt = 1
