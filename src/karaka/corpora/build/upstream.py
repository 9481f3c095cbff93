"""The public repositories that the open corpora come from, each at a pinned commit.

Archives are read in memory and never unpacked, so no name or link in one can reach the disk.
"""

import gzip
import re
import tarfile
import zlib
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import IO
from urllib.request import urlopen

from karaka.errors import InputError, KarakaError

GITHUB = "https://github.com"
_TIMEOUT_SECONDS = 60
_DAMAGED_ARCHIVE = (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error)


@dataclass(frozen=True, slots=True)
class Repository:
    owner: str
    name: str
    commit: str
    wanted: str
    """A regular expression for the paths, within the repository, that Karaka needs."""

    def find_copy(self, folder: Path) -> Path | None:
        """An archive or a checkout in the folder or in its `upstream` folder."""
        for parent in (folder, folder / "upstream"):
            for stem in (f"{self.name}-{self.commit}", self.name):
                for path in (parent / f"{stem}.tar.gz", parent / stem):
                    if path.exists():
                        return path
        return None

    def read_copy(self, path: Path) -> dict[str, bytes]:
        """The wanted files of an archive or a checkout, by path."""
        if path.is_dir():
            names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*"))
            wanted = (name for name in names if re.fullmatch(self.wanted, name))
            return self._require({name: (path / name).read_bytes() for name in wanted}, str(path))
        with path.open("rb") as stream:
            return self._read_archive(stream, str(path))

    def download(self, host: str) -> dict[str, bytes]:
        """The wanted files, by path, from GitHub or a mirror with its layout."""
        url = f"{host.rstrip('/')}/{self.owner}/{self.name}/archive/{self.commit}.tar.gz"
        if not url.startswith(("https://", "http://")):
            raise InputError(f"the mirror must start with https:// or http://, but is {host!r}")
        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
                return self._read_archive(response, url)
        except InputError:
            raise
        except (OSError, HTTPException, ValueError) as error:
            raise KarakaError(
                f"cannot download {url} ({error}): save it in a folder and name that with --from"
            ) from error

    def _read_archive(self, stream: IO[bytes], source: str) -> dict[str, bytes]:
        files = {}
        try:
            with gzip.open(stream) as unzipped, tarfile.open(fileobj=unzipped, mode="r|") as tar:
                for member in tar:
                    name = member.name.removeprefix("./").partition("/")[2]
                    wanted = member.isfile() and re.fullmatch(self.wanted, name)
                    if wanted and (file := tar.extractfile(member)):
                        files[name] = file.read()
                # Only at the very end does gzip check the length and the checksum.
                unzipped.read()
        except _DAMAGED_ARCHIVE as error:
            raise InputError.at(source, None, f"not a whole .tar.gz archive ({error})") from error
        return self._require(dict(sorted(files.items())), source)

    def _require(self, files: dict[str, bytes], source: str) -> dict[str, bytes]:
        if not files:
            raise InputError.at(source, None, f"holds no files of {self.owner}/{self.name}")
        return files


PROPBANK_RELEASE = Repository(
    "propbank",
    "propbank-release",
    "4abade0b53ce4a181e1d98b3518101c1a44d395a",
    r"data/google/ewt/.*\.gold_skel|docs/evaluation/ewt\.\w+\.txt",
)
UD_EWT = Repository(
    "UniversalDependencies",
    "UD_English-EWT",
    "15d613d8447b3478787d4c278730a1e48a945efb",
    r"not-to-release/sources/.*\.conllu",
)
PROPBANK_FRAMES = Repository(
    "propbank",
    "propbank-frames",
    "c66e0ccf28b53f00051b187db83e937b5bee2e32",
    r"frames/[^/]*\.xml",
)
QASRL_GS = Repository(
    "plroit",
    "qasrl-gs",
    "f7c64ae9b6fe48ff3910c3e59850a12ec278bf83",
    r"data/(gold|sentences)/\w+\.dev\.(gold|full)\.csv",
)
