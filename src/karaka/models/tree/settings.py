"""A tree recipe's `[network]` table. The defaults are the paper's; docs/tree.md explains each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt


@dataclass(frozen=True)
class Settings:
    vectors: str
    vocabulary: PositiveInt = 18_551
    node_width: PositiveInt = 50
    hidden_width: PositiveInt = 80

    top_node: bool = True
    weights_by_tag: bool = True
    weights_by_position: bool = True
    pruning: bool = True
    decoding: Literal["global", "node"] = "global"

    loss: Literal["margin", "likelihood"] = "margin"
    margin: PositiveFloat = 0.1
    optimizer: Literal["adagrad", "adamw"] = "adagrad"
    adagrad_start: NonNegativeFloat = 1e-3
    """Added to equation 12's sum. The paper has none, but from 0 the first steps saturate."""
    l2: NonNegativeFloat = 1e-4
    initial_range: NonNegativeFloat = 1e-3
    """With 0, each layer is initialised to suit its width."""

    feature_width: NonNegativeInt = 0
    """Above 0, the network also reads shallow features, and finds a given tree's predicates."""
    vector_width: PositiveInt | None = None
    context_layer: bool = False
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.0
    parsed_share: Annotated[float, Field(ge=0, le=1)] = 0.0

    def __post_init__(self) -> None:
        if not self.feature_width and self.vector_width not in (None, self.node_width):
            raise ValueError("without features, vector_width must equal node_width")
