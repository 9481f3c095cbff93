"""What PropBank calls each predicate's numbered roles, where its frame files are at hand."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from karaka.corpora.rolesets import Roleset, read_rolesets
from karaka.document import Argument, Frame
from karaka.errors import InputError

Rolesets = Mapping[str, Roleset]
NO_ROLESETS: Rolesets = MappingProxyType({})

_USUAL_FILE = Path("data/frames.json")


def find_rolesets(path: str | PathLike[str] | None = None) -> Rolesets:
    """The rolesets at `path`, or else those that `karaka data` built in this folder, or none."""
    if path is not None:
        return read_rolesets(path)
    return _usual_rolesets(_USUAL_FILE.absolute()) if _USUAL_FILE.is_file() else NO_ROLESETS


@cache
def _usual_rolesets(path: Path) -> Rolesets:
    try:
        return read_rolesets(path)
    except InputError:  # The user did not ask for this file, and it may be another program's.
        return NO_ROLESETS


def role_name(argument: Argument, frame: Frame, rolesets: Rolesets) -> str | None:
    """Such as "hitter" for the ARG0 of hit.01."""
    roleset = rolesets.get(frame.roleset or "")
    if roleset is None or argument.role is None:
        return None
    role = roleset.roles.get(argument.role.removeprefix("C-").removeprefix("R-"))
    return role.description if role else None
