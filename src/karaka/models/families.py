"""Which code opens a model folder."""

from pathlib import Path

from karaka.errors import ModelError
from karaka.models.folder import Manifest
from karaka.models.protocol import Model
from karaka.models.transformer import TransformerModel


def open_model(folder: Path, manifest: Manifest) -> Model:
    if manifest.family == "transformer":
        return TransformerModel.open(folder, manifest)
    raise ModelError(f"{folder}: this Karaka has no model family named {manifest.family!r}")
