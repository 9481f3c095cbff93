"""Writing an output file so that it appears only when whole, and can be resumed until then.

A job keeps a folder, `OUTPUT.partial`, with its settings and a line for each finished record.
The count of whole lines is the only checkpoint, so no moment of a crash can leave the two at odds.
"""

import gzip
import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO, Any, BinaryIO, Self, cast

import orjson

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.formats import OutputFormat
from karaka.records.json_files import write_json_lines
from karaka.records.options import WriteOptions
from karaka.records.reading import STDIN, Records, is_file


class Job:
    """One output file in the making. Use it as a context manager, and call `write` once.

    `settings` are whatever decides the results: a job resumes only under the same ones.
    `done` counts the records that an earlier run finished, which the caller must skip.
    """

    def __init__(
        self,
        output: Path,
        settings: Mapping[str, Any] | None = None,
        *,
        resume: bool = False,
        force: bool = False,
    ) -> None:
        self._name = output
        self._output = output.resolve()  # A link's target is replaced, not the link.
        self.folder = self._output.with_name(f"{self._output.name}.partial")
        self._settings_file = self.folder / "settings.json"
        self._results = _Results(self.folder / "results")
        self._settings = orjson.loads(orjson.dumps(settings or {}))
        self._resume, self._force = resume, force
        self.done = 0

    def __enter__(self) -> Self:
        if self._output.is_dir():
            raise InputError.at(self._name, None, "is a folder; the output must be a file")
        if not self._output.parent.is_dir():
            raise InputError.at(self._name, None, "its folder does not exist")
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if not (self.folder / "lock").exists() and any(self.folder.iterdir()):
            raise InputError.at(self.folder, None, "is in the way, and is not one of Karaka's jobs")
        self._lock = (self.folder / "lock").open("ab")
        if not _acquire(self._lock):
            self._lock.close()
            raise InputError.at(self._name, None, "another job is writing it")
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.close()
        if not self.has_results:
            shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def has_results(self) -> bool:
        """Whether there is unfinished work to resume."""
        return self._results.path.exists() and self._results.path.stat().st_size > 0

    def _start(self) -> None:
        existing = _identity(self._output)
        if self.has_results and self._resume:
            replaces = self._check_settings()
            if existing not in (None, replaces) and not self._force:
                raise self._exists()
            self.done = self._results.repair()
            return
        if self.has_results and not self._force:
            cause = "has an unfinished job; pass --resume to finish it or --force to start again"
            raise InputError.at(self._name, None, cause)
        if existing and not self._force:
            raise self._exists()
        self.discard()
        with self._settings_file.open("wb") as file:
            file.write(orjson.dumps({"settings": self._settings, "replaces": existing}))
            _sync(file)

    def _exists(self) -> InputError:
        state = "is already finished" if self._resume else "already exists"
        return InputError.at(self._name, None, f"{state}; pass --force to overwrite it")

    def _check_settings(self) -> Any:
        """Refuse a job that has changed, and return the file that it was allowed to replace."""
        try:
            saved = orjson.loads(self._settings_file.read_bytes())
            changed = [k for k, value in self._settings.items() if saved["settings"][k] != value]
            problem = f"the {' and the '.join(changed)} changed" if changed else None
        except (OSError, ValueError, KeyError, TypeError):
            problem = "the job's settings are damaged"
        if problem:
            cause = (
                f"cannot resume, because {problem}; to start again, pass --force and no --resume"
            )
            raise InputError.at(self._name, None, cause)
        return saved["replaces"]

    def write(self, docs: Iterable[Document], format: OutputFormat, options: WriteOptions) -> None:
        """Store the remaining results, then make the output from all of them."""
        with self._results.path.open("ab") as file:
            write_json_lines((format.encode(doc, options) for doc in docs), file, options)
            _sync(file)
        gzipped = self._name.suffix.lower() == ".gz"
        if format.write is write_json_lines and not gzipped:
            self._publish(self._results.path)
            return
        scratch = self.folder / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            options = replace(options, scratch=scratch)
            with (scratch / "output").open("wb") as file:
                if gzipped:
                    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                        format.write(self._results, cast(BinaryIO, packed), options)
                else:
                    format.write(self._results, file, options)
                _sync(file)
            self._publish(scratch / "output")
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        self.discard()

    def discard(self) -> None:
        """Drop the stored results, so that nothing is left to resume."""
        self._results.path.unlink(missing_ok=True)

    def _publish(self, finished: Path) -> None:
        if self._output.exists():
            shutil.copymode(self._output, finished)
        finished.replace(self._output)


class _Results:
    """The encoded results, a line each, which a writer may go over more than once."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __iter__(self) -> Iterator[Any]:
        with self.path.open("rb") as file:
            yield from map(orjson.loads, file)

    def repair(self) -> int:
        """Drop everything from the first line that a crash left broken, and count the rest."""
        count = size = 0
        with self.path.open("r+b") as file:
            with suppress(orjson.JSONDecodeError):
                for line in file:
                    orjson.loads(line)
                    if line.endswith(b"\n"):
                        count, size = count + 1, size + len(line)
            file.truncate(size)
        return count


def input_settings(records: Records) -> dict[str, Any]:
    """What a job must know of its input to tell that it has not changed."""
    digests = []
    for name in records.files:
        if is_file(name):
            with Path(name).open("rb") as file:
                digests.append((ascii(name), hashlib.file_digest(file, "sha256").hexdigest()))
        else:
            digests.append(("a pipe", os.urandom(8).hex()))
    return {"input": digests, "input options": ascii(asdict(records.options))}


def refuse_overwriting(records: Records, output: Path | IO[bytes]) -> None:
    """Raise `InputError` if the output is one of the inputs, under any name or redirection."""
    if (written := _regular_file(output)) is not None:
        for name in records.files:
            read = _regular_file(sys.stdin if name == STDIN else Path(name))
            if read is not None and os.path.samestat(read, written):
                shown = "<stdin>" if name == STDIN else name
                raise InputError.at(shown, None, "is an input, so it cannot be the output too")


def _regular_file(file: Path | IO[Any]) -> os.stat_result | None:
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _identity(path: Path) -> list[int] | None:
    status = _regular_file(path)
    return None if status is None else [status.st_size, status.st_mtime_ns]


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def _acquire(file: IO[bytes]) -> bool:
    """Take a lock that the system lets go of when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks.
    return True
