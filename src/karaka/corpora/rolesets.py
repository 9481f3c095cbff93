"""PropBank's rolesets: the senses of each predicate, and what their numbered roles mean."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import orjson

from karaka.corpora.files import read_lines
from karaka.errors import InputError

# At the pinned commit these two files are not well-formed XML.
_KNOWN_MALFORMED = frozenset({"check.xml", "rend.xml"})


class Role(NamedTuple):
    function_tag: str
    description: str


class Alias(NamedTuple):
    """A word that evokes a roleset. Phrasal ones have underscores: `give_up`."""

    lemma: str
    pos: str
    """As in the frame files: v, n, j (adjective), l (light verb phrase), m (other phrase)..."""


@dataclass(frozen=True, slots=True)
class Roleset:
    id: str
    name: str
    aliases: tuple[Alias, ...]
    roles: dict[str, Role] = field(hash=False)
    """Keyed by label: ARG0, ARG1..."""


def read_rolesets(path: str | PathLike[str]) -> dict[str, Roleset]:
    """The rolesets by id, from `frames.json` or from a folder of PropBank's XML frame files."""
    path = Path(path)
    if not path.is_dir():
        return _read_json(path)
    if (path / "frames.json").is_file():
        return _read_json(path / "frames.json")
    folder = path / "frames" if (path / "frames").is_dir() else path
    files = {str(file): file.read_bytes() for file in sorted(folder.glob("*.xml"))}
    if not files:
        raise InputError.at(path, None, "holds no frames.json and no XML frame files")
    return {roleset.id: roleset for roleset, _ in parse_frame_files(files)}


def parse_frame_files(files: Mapping[str, bytes]) -> Iterator[tuple[Roleset, ElementTree.Element]]:
    """Each roleset of the named files, with the element that holds its examples."""
    for name, content in files.items():
        try:
            root = ElementTree.fromstring(content)
        except ElementTree.ParseError as error:
            if Path(name).name in _KNOWN_MALFORMED:
                continue
            raise InputError.at(name, error.position[0], "not well-formed XML") from error
        for element in root.iter("roleset"):
            yield _parse_roleset(element), element


def _parse_roleset(element: ElementTree.Element) -> Roleset:
    aliases = (
        Alias("_".join(alias.text.split()), alias.get("pos", ""))
        for alias in element.iter("alias")
        if alias.text and alias.text.strip()
    )
    roles = {
        f"ARG{role.get('n')}": Role(role.get("f", "").upper(), role.get("descr", "").strip())
        for role in element.iter("role")
        if role.get("n", "").isdigit()
    }
    return Roleset(
        element.get("id", ""), element.get("name", ""), tuple(dict.fromkeys(aliases)), roles
    )


def format_rolesets(rolesets: Iterable[Roleset]) -> str:
    """The content of `frames.json`."""
    table = {
        roleset.id: {"name": roleset.name, "aliases": roleset.aliases, "roles": roleset.roles}
        for roleset in rolesets
    }
    return orjson.dumps(table, default=list).decode() + "\n"


def _read_json(path: Path) -> dict[str, Roleset]:
    content = "".join(read_lines(path))
    try:
        return {
            id: Roleset(
                id,
                entry["name"],
                tuple(Alias(*alias) for alias in entry["aliases"]),
                {label: Role(*role) for label, role in entry["roles"].items()},
            )
            for id, entry in orjson.loads(content).items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError.at(path, None, "not a frames.json made by 'karaka data'") from error
