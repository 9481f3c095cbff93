"""Which code opens a model folder."""

from pathlib import Path

from karaka.errors import ModelError
from karaka.models.folder import BUNDLED, Manifest, read_manifest
from karaka.models.protocol import Model
from karaka.models.transformer import TransformerModel


def open_model(folder: Path, manifest: Manifest, device: str = "cpu") -> Model:
    if manifest.family == "transformer":
        return TransformerModel.open(folder, manifest, device)
    if manifest.family == "attention":
        from karaka.networks.attention.files import open_attention

        return open_attention(folder, manifest, open_default(device))
    if manifest.family == "tree":
        from karaka.networks.tree.runner import open_tree_model

        return open_tree_model(folder, manifest, lambda: open_default(device))
    raise ModelError(f"{folder}: this Karaka has no model family named {manifest.family!r}")


def open_default(device: str = "cpu") -> Model:
    """The bundled default, which finds predicates and parses for the other families."""
    folder = BUNDLED / "default"
    return open_model(folder, read_manifest(folder), device)
