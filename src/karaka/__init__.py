"""Who did what, when, where, why and how, with the PropBank roles underneath."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from karaka.document import Argument, Document, Frame, Sentence, Span
from karaka.errors import InputError, KarakaError, MissingExtraError, ModelError

if TYPE_CHECKING:
    from karaka.labeler import Labeler, load
    from karaka.records import to_rows

# Imported on first use, so that `karaka --help` does not wait for NumPy and ONNX Runtime.
_LAZY = {"Labeler": "karaka.labeler", "load": "karaka.labeler", "to_rows": "karaka.records"}

__all__ = [
    "Argument",
    "Document",
    "Frame",
    "InputError",
    "KarakaError",
    "Labeler",
    "MissingExtraError",
    "ModelError",
    "Sentence",
    "Span",
    "load",
    "to_rows",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'karaka' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
