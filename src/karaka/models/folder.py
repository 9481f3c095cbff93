"""The model folder: a manifest, and the files whose checksums it lists."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from karaka.errors import ModelError
from karaka.models.calibration import Scaling

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLED = Path(__file__).parent / "bundled"


@dataclass(frozen=True)
class Manifest:
    name: str
    family: str
    licence: str
    labels: dict[str, list[str]]
    training_data: list[dict[str, Any]]
    recipe: dict[str, Any]
    scores: dict[str, Any] = field(default_factory=dict)
    calibration: list[float] | None = None
    """The slope and intercept that turn the network's scores into probabilities."""
    checksums: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    @property
    def version(self) -> str:
        """The name and a digest of the files, so that it changes whenever the weights do."""
        digest = hashlib.sha256(json.dumps(self.checksums, sort_keys=True).encode()).hexdigest()
        return f"{self.name}@{digest[:8]}"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Write the manifest, with the checksum of every other file in the folder."""
    files = sorted(path for path in folder.iterdir() if path.name != MANIFEST)
    data = asdict(manifest) | {"checksums": {path.name: checksum(path) for path in files}}
    (folder / MANIFEST).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def find_folder(model: str | PathLike[str]) -> Path:
    """A bundled model's folder if `model` is its name, else the folder at that path."""
    names = sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))
    if model in names:
        return BUNDLED / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{model}: no such model folder; the bundled models are {', '.join(names)}"
        )
    return Path(model).resolve()


def read_manifest(folder: Path) -> Manifest:
    """Read the manifest, and refuse the folder unless every listed file matches it."""
    try:
        data = json.loads((folder / MANIFEST).read_bytes())
        if (version := data["format_version"]) != FORMAT_VERSION:
            raise ModelError(
                f"{folder}: model format {version}, but this Karaka reads format {FORMAT_VERSION}"
            )
        manifest = Manifest(**data)
        checksums = dict(manifest.checksums)
        if manifest.calibration:
            Scaling(*manifest.calibration)(0.5)  # fails here, not mid-job, unless two numbers
    except FileNotFoundError:
        raise ModelError(f"{folder}: not a model folder: it has no {MANIFEST}") from None
    except (ValueError, TypeError, KeyError) as error:
        raise ModelError(f"{folder}: {MANIFEST} is damaged ({error})") from error
    for name, expected in checksums.items():
        if Path(name).name != name or not (folder / name).is_file():
            raise ModelError(f"{folder}: {name} is missing")
        if checksum(folder / name) != expected:
            raise ModelError(f"{folder}: {name} is damaged or belongs to another model")
    return manifest


def require_files(folder: Path, manifest: Manifest, *names: str) -> None:
    """Refuse a folder whose manifest does not vouch for the files that its family needs."""
    for name in names:
        if name not in manifest.checksums:
            raise ModelError(f"{folder}: a {manifest.family} model needs {name}")
