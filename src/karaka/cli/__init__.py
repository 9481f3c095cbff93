"""The `karaka` command. Each subcommand is the function of its name, in the module of its name."""

import sys
from importlib import import_module

import typer

from karaka.errors import KarakaError

# In the order of the help: labelling first, then building a model.
COMMANDS = (
    "label", "report", "serve", "parse", "data", "corpus", "train", "distill", "evaluate", "plot",
)  # fmt: skip

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)


@app.callback()
def _karaka() -> None:
    """Say who did what, when, where, why and how in English text."""


for _name in COMMANDS:
    app.command()(getattr(import_module(f"{__name__}.{_name}"), _name))


def main() -> None:
    try:
        app()
    except (KarakaError, OSError) as error:
        from karaka.cli._progress import say

        say(str(error))
        sys.exit(1)
