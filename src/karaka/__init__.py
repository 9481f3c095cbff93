"""Who did what, when, where, why and how, with the PropBank roles underneath."""

from karaka.document import Argument, Document, Frame, Sentence, Span
from karaka.errors import InputError, KarakaError, MissingExtraError, ModelError

__all__ = [
    "Argument",
    "Document",
    "Frame",
    "InputError",
    "KarakaError",
    "MissingExtraError",
    "ModelError",
    "Sentence",
    "Span",
]
