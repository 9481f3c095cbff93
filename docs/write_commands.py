"""Write docs/commands.md from the commands' own help: python docs/write_commands.py"""

from enum import Enum
from pathlib import Path

from typer.main import get_command

from karaka.cli import app

OPENING = """# Commands

`karaka COMMAND --help` prints the same. A command exits with 0 when all went well, with 1 after a
bad input or record, with 2 after a wrong option, and with 130 after Ctrl-C.
"""


def row(parameter) -> str:
    names = [*parameter.opts, *parameter.secondary_opts]
    if parameter.param_type_name == "argument":
        names = [(parameter.metavar or parameter.name).upper()]
    meaning = " ".join((parameter.help or "").split()).replace("|", "\\|")
    default = parameter.default
    if isinstance(default, Enum):
        meaning += f" One of {', '.join(type(default))}."
    shown = "" if default is None or default is False else f"`{default}`"
    if parameter.required:
        shown = "required"
    return f"| {', '.join(f'`{name}`' for name in names)} | {shown} | {meaning} |"


def page() -> str:
    sections = [OPENING]
    for name, command in get_command(app).commands.items():
        table = ["| option | default | meaning |", "| --- | --- | --- |", *map(row, command.params)]
        sections.append(f"## karaka {name}\n\n{command.help}\n\n" + "\n".join(table) + "\n")
    return "\n".join(sections)


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(page(), encoding="utf-8")
