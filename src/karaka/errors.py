"""Errors that a user can act on. The command prints each as one line."""

from importlib.util import find_spec
from os import PathLike


class KarakaError(Exception):
    """The base of every error that Karaka raises on purpose."""


class InputError(KarakaError, ValueError):
    """A text, record, corpus or recipe that cannot be used."""

    @classmethod
    def at(cls, source: str | PathLike[str], line: int | None, cause: str) -> "InputError":
        """Name the file and the line that hold the fault."""
        return cls(f"{source}: {cause}" if line is None else f"{source}, line {line}: {cause}")


class ModelError(KarakaError):
    """A model that is missing, damaged, or unable to do what was asked."""


class MissingExtraError(KarakaError, ImportError):
    """A feature whose optional dependencies are not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Raise `MissingExtraError`, naming the extra, unless all the modules are installed."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"this needs Karaka's '{extra}' extra ({module} is not installed): "
                f"run pip install '.[{extra}]' in Karaka's folder"
            )
