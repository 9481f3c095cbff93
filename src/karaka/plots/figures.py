"""What the plots share: labels that stay plain text, and saving."""

import warnings
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from karaka.errors import InputError

FORMATS = ("png", "svg", "pdf")


def plain(text: str, limit: int = 24) -> str:
    """A user's text as a short label, with nothing that Matplotlib would read as a formula."""
    short = text if len(text) <= limit else f"{text[: limit - 1]}…"
    return "".join(c if c.isprintable() else " " for c in short).replace("$", r"\$")


def save_figure(figure: Figure, path: Path, *, force: bool = False) -> None:
    """Write the figure in the format that the path's ending names."""
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise InputError.at(path, None, f"end its name in one of .{', .'.join(FORMATS)}")
    if path.exists() and not force:
        raise InputError.at(path, None, "already exists; pass --force to overwrite it")
    picture = BytesIO()
    with warnings.catch_warnings():
        # The font draws a box for an emoji that it lacks, which needs no warning for each.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(picture, format=format, dpi=150)
    path.write_bytes(picture.getvalue())
