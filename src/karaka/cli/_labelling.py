"""The run behind `karaka label`: records through the labeler to a file, a pipe or a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, BinaryIO, cast

import typer

from karaka.cli._progress import Progress, say
from karaka.document import Document
from karaka.errors import InputError, KarakaError
from karaka.records import Records, WriteOptions, write_stream
from karaka.records.formats import OutputFormat, output_format
from karaka.records.job import Job, input_settings, refuse_overwriting
from karaka.records.plain_text import write_texts
from karaka.records.reading import is_file
from karaka.records.writing import format_of_output
from karaka.views.terminal import TerminalView, defuse

if TYPE_CHECKING:
    from karaka.labeler import Labeler


@dataclass(frozen=True, kw_only=True)
class Output:
    """Where the results go, and how."""

    path: Path | None
    format_name: str | None
    options: WriteOptions
    frames: Path | None
    resume: bool
    force: bool

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    @property
    def file(self) -> Path | None:
        """The path, unless it is a device or a named pipe, which cannot be replaced."""
        path = self.path
        is_special = path and path.exists() and not (path.is_file() or path.is_dir())
        return None if is_special else path

    def choose_format(self) -> tuple[str, OutputFormat]:
        name = (self.format_name or "").lower() or (
            format_of_output(self.file) if self.file else "view" if self.is_terminal else "jsonl"
        )
        if name == "view":
            return name, self._view()
        format = output_format(name)
        if format.binary and self.is_terminal:
            raise InputError(f"{name} cannot be shown in a terminal; name a file with --output")
        if name == "html" and self.frames:
            from karaka.records.html import document_html
            from karaka.views.role_names import find_rolesets

            encode = partial(document_html, rolesets=find_rolesets(self.frames))
            format = format._replace(encode=encode)
        return name, format

    def _view(self) -> OutputFormat:
        from karaka.views.role_names import find_rolesets

        rolesets = find_rolesets(self.frames)
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        colour = self.is_terminal and not plain
        view = TerminalView(kinds=self.options.kinds, rolesets=rolesets, colour=colour)
        return OutputFormat((), lambda doc, _: view.render(doc), write_texts)


def run(inputs: Records | list[Document], labeler: "Labeler", output: Output) -> None:
    """Label and write every record, and exit non-zero if any was bad."""
    name, format = output.choose_format()
    manifest = labeler.manifest
    if format.roles_only and manifest and "roles" not in manifest.labels:
        raise InputError(f"{name} holds only roles, and this model gives questions but no roles")
    records = inputs if isinstance(inputs, Records) else Records([])
    _check(records, output)
    progress = Progress(records.fraction_read, bar=sys.stderr.isatty() and not output.is_terminal)
    docs = iter(inputs)

    def results() -> Iterator[Document]:
        prepare = format.prepare or format.screen
        ready = docs if prepare is None else (d if d.error else prepare(d) for d in docs)
        return progress.watch(labeler.pipe(ready))

    if output.file is None:
        with progress:
            _stream(results(), name, format, output)
    else:
        settings = input_settings(records) | {
            "model": labeler.version,
            "version of Karaka": version("karaka"),
            "output options": ascii((name, labeler.min_score, output.frames, output.options)),
        }
        if not records.files:
            settings["input"] = ascii([doc.text for doc in inputs])
        with Job(output.file, settings, resume=output.resume, force=output.force) as job:
            try:
                with progress:
                    if job.done:
                        say(f"resuming after {job.done:,} records")
                    for doc in islice(docs, job.done):
                        progress.note(doc)
                    job.write(results(), format, output.options)
            except (KeyboardInterrupt, OSError) as error:
                raise _stopped(error, job, records, output.file) from error
    _summarise(progress, records)


def _check(records: Records, output: Output) -> None:
    if output.resume and not (output.file and all(map(is_file, records.files))):
        raise InputError("--resume needs an --output file, and input from files rather than a pipe")
    refuse_overwriting(records, output.path or sys.stdout.buffer)
    if len(records.files) > 1:
        records.check()
    if skipped := records.skipped:
        more = f" and {len(skipped) - 1:,} more" if len(skipped) > 1 else ""
        say(f"skipping {skipped[0]}{more}: not a known kind of file, or results or a README")


def _stream(docs: Iterable[Document], name: str, format: OutputFormat, output: Output) -> None:
    with ExitStack() as stack:
        stream = stack.enter_context(output.path.open("wb")) if output.path else sys.stdout.buffer
        if output.is_terminal:
            # The view defuses its own text, between its colour codes.
            show = str if name == "view" else defuse
            cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
            terminal = SimpleNamespace(write=lambda data: typer.echo(show(data.decode()), nl=False))
            write_stream(docs, cast(BinaryIO, terminal), format, output.options)
            return
        try:
            write_stream(docs, stream, format, output.options)
            stream.flush()
        except OSError as error:
            # Python flushes again on its way out, which would fail a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise typer.Exit from None
            raise


def _stopped(error: BaseException, job: Job, records: Records, path: Path) -> Exception:
    advice = ""
    if job.has_results and all(map(is_file, records.files)):
        advice = "; run the same command with --resume to finish"
    if isinstance(error, OSError):
        return KarakaError(f"{path} is unfinished: {error}{advice}")
    say(f"interrupted, so {path} is unfinished{advice}")
    return typer.Exit(130)


def _summarise(progress: Progress, records: Records) -> None:
    if not progress.count:
        say("the input holds no records")
    for column in records.options.keep:
        if progress.count and column not in progress.filled_columns:
            say(f"no record had a value for --keep {column}")
    if progress.errors:
        if progress.count > 1:
            say(f"{progress.errors:,} of {progress.count:,} records could not be labelled")
        raise typer.Exit(1)
