"""The manual's examples, run in a folder of small samples that have the examples' file names."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from typer.main import get_command

from karaka.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These train, download or never end, or read what those made. Only their options are checked.
NOT_RUN = re.compile(r"karaka (train|distill|data|serve) |runs/|my-model|own/test")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def run(arguments, folder):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{arguments}\n{done.stderr}"
    return done.stdout


def squeezed(text):
    return "".join(text.split())


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(Path(__file__).with_name("samples"), tmp_path / "samples")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh") or blocks(p, "python")], ids=lambda p: p.name
)
def test_examples_run_and_print_what_they_show(page, samples):
    for line in re.findall(r"^karaka .*", "".join(blocks(page, "sh")), re.M):
        _, name, *arguments = shlex.split(line, comments=True)
        if NOT_RUN.search(line):
            get_command(app).commands[name].make_context(name, arguments)
            continue
        for option, output in pairwise(arguments):
            if option == "-o":
                (samples / output).unlink(missing_ok=True)
        run(["-m", "karaka", name, *arguments], samples)

    code = "\n".join(blocks(page, "python"))
    (samples / "example.py").write_text(code, "utf-8")
    printed = squeezed(run(["example.py"], samples))
    for shown in re.findall(r"(?:print|show)\(.*\)\n((?:# .*\n)+)", code):
        assert squeezed(re.sub(r"(?m)^#", "", shown)) in printed


def test_the_readme_shows_real_output(tmp_path):
    _, _, arguments = blocks(PAGES[0], "sh")[0].partition("bin/karaka ")
    printed = run(["-m", "karaka", *shlex.split(arguments), "--format", "view"], tmp_path)
    assert squeezed(printed) == squeezed(blocks(PAGES[0], "text")[0])


def test_the_command_reference_is_current():
    page = runpy.run_path(str(ROOT / "docs" / "write_commands.py"))["page"]()
    assert (ROOT / "docs" / "commands.md").read_text("utf-8") == page


def test_the_model_card_is_of_the_bundled_model(default_labeler):
    assert default_labeler.version in (ROOT / "docs" / "model-card.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
