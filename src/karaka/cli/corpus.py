"""`karaka corpus`: make a pre-labelled 5W1H corpus of one's own posts."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from karaka.cli import _options as shared
from karaka.document import Document


def corpus(
    files: Annotated[list[str], Argument(help="Files or folders of posts; - is standard input.")],
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the corpus.")],
    hashtag: Annotated[
        list[str] | None,
        Option(help="Keep only posts with one of these, separated by commas: MeToo,'TimesUp*'."),
    ] = None,
    exclude: Annotated[
        list[Path] | None,
        Option(help="A labelled corpus file whose posts and their near copies are left out."),
    ] = None,
    size: Annotated[int | None, Option(help="Take a random sample of this many posts.")] = None,
    dev: Annotated[float, Option(help="The share of posts that picks the best epoch.")] = 0.1,
    test: Annotated[float, Option(help="The share of posts for the final score.")] = 0.1,
    by_author: Annotated[
        bool, Option("--by-author", help="Put all of an author's posts in one part.")
    ] = False,
    seed: Annotated[int, Option(help="Decides the sample and the split.")] = 1,
    model: shared.Model = "default",
    threads: shared.Threads = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = None,
    id_column: shared.IdColumn = None,
    sheet: shared.Sheet = None,
) -> None:
    """Select, split and pre-label your own posts, to correct in Label Studio and train on."""
    from karaka.cli._progress import Progress, say
    from karaka.corpora import read_corpus
    from karaka.curation import Selection, Split, write_corpus
    from karaka.curation.selection import UNREADABLE
    from karaka.labeler import load
    from karaka.records import ReadOptions, Records

    split = Split(size=size, dev=dev, test=test, by_author=by_author, seed=seed)
    selection = Selection(
        [name.strip() for names in hashtag or () for name in names.split(",")],
        (doc for path in exclude or () for doc in read_corpus(path)),
    )
    reading = ReadOptions(
        format=input_format,
        encoding=encoding,
        text_column=text_column,
        id_column=id_column,
        sheet=sheet,
    )
    records = Records(files, reading)
    records.check()
    for skipped in records.skipped:
        say(f"skipping {skipped}: not a known kind of file")

    def posts() -> Iterator[Document]:
        with Progress(records.fraction_read, bar=sys.stderr.isatty()) as progress:
            yield from progress.watch(records)

    def watch(docs: Iterable[Document], total: int) -> Iterator[Document]:
        progress: Progress = Progress(lambda: progress.count / total, bar=sys.stderr.isatty())
        with progress:
            yield from progress.watch(docs)

    labeler = load(model, threads=threads)
    summary = write_corpus(posts(), output, labeler, selection, split, watch=watch)
    _print_counts(summary, output)
    if summary["dropped"][UNREADABLE]:
        raise Exit(1)


def _print_counts(summary: dict[str, Any], folder: Path) -> None:
    from karaka.curation.folder import part_file

    left = summary["read"]
    print(f"{'':<22}{'dropped':>10}{'left':>11}\n{'read':<32}{left:>11,}")
    for step, count in summary["dropped"].items():
        left -= count
        print(f"{step:<22}{count:>10,}{left:>11,}")
    print(f"\nLabelled by the model {summary['labelled_by_model']}, and checked by nobody:")
    for name, count in summary["parts"].items():
        print(f"{count:>9,}  {folder / part_file(name)}")
