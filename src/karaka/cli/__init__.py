"""The `karaka` command. Each public module here holds the subcommand of its name."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from karaka.errors import KarakaError

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)


@app.callback()
def _karaka() -> None:
    """Say who did what, when, where, why and how in English text."""


for _module in iter_modules(__path__):
    if not _module.name.startswith("_"):
        app.command()(getattr(import_module(f"{__name__}.{_module.name}"), _module.name))


def main() -> None:
    try:
        app()
    except (KarakaError, OSError) as error:
        print(f"karaka: {error}", file=sys.stderr)
        sys.exit(1)
