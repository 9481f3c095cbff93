import json
from xml.etree import ElementTree

import numpy as np
import pytest
from typer.testing import CliRunner

from karaka.cli import app
from karaka.errors import InputError, ModelError
from karaka.labeler import Labeler
from karaka.models.attention import AttentionModel, Tagged
from karaka.models.attention_rows import Vocabulary
from karaka.models.protocol import Prediction, Proposition
from karaka.plots.curves import plot_curves
from karaka.plots.figures import save_figure
from karaka.plots.heat_map import plot_attention

MEASURES = {"accuracy": 90, "precision": 70, "recall": 50, "f1": 60}
PLAIN_ROW = {"epoch": 1, "loss": 2.0, "score": 40, "dev": {"data/dev.jsonl": 40}}
FULL_ROW = {
    "epoch": 2,
    "loss": 1.0,
    "dev": {"data/dev.jsonl": 60},
    "measures": {"data/dev.jsonl": MEASURES},
}


@pytest.fixture
def run(tmp_path):
    def write(name, *rows):
        (tmp_path / name).mkdir()
        (tmp_path / name / "history.json").write_text(json.dumps(rows))
        return tmp_path / name

    return write


def lines(figure):
    return {a.get_title(): [line.get_xydata().tolist() for line in a.lines] for a in figure.axes}


def test_each_measure_is_drawn_for_the_epochs_that_have_it(run):
    assert lines(plot_curves([run("a", PLAIN_ROW, FULL_ROW)])) == {
        "Training loss": [[[1, 2], [2, 1]]],
        "Dev accuracy by word": [[[2, 90]]],
        "Dev precision": [[[2, 70]]],
        "Dev recall": [[[2, 50]]],
        "Dev F1": [[[1, 40], [2, 60]]],
    }


def test_runs_are_drawn_together_and_missing_measures_get_no_panel(run):
    figure = plot_curves([run("a", PLAIN_ROW), run("b", PLAIN_ROW | {"loss": 3})])
    assert lines(figure) == {"Training loss": [[[1, 2]], [[1, 3]]], "Dev F1": [[[1, 40]]] * 2}
    assert len({text.get_text() for text in figure.legends[0].texts}) == 4


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"[1]", b'[{"epoch": 1}]', b"\x89PNG"])
def test_a_file_that_is_no_history_is_named(tmp_path, content):
    (tmp_path / "history.json").write_bytes(content)
    with pytest.raises(InputError, match=r"history\.json: "):
        plot_curves([tmp_path])


def test_the_command_writes_a_picture_and_overwrites_only_when_told(run, tmp_path):
    output = tmp_path / "curves.PNG"
    output.write_text("mine")
    arguments = ["plot", str(run("a", PLAIN_ROW)), "-o", str(output)]
    assert "--force" in str(CliRunner().invoke(app, arguments).exception)
    assert output.read_text() == "mine"
    assert CliRunner().invoke(app, [*arguments, "--force"]).exit_code == 0
    assert output.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "x.png"], "give either"),
        (["a", "--text", "Dogs bark.", "-o", "x.png"], "give either"),
        (["a", "-o", "x.txt"], ".png, .svg, .pdf"),
        (["b", "-o", "x.png"], "b: not a training run"),
    ],
)
def test_the_command_explains_bad_arguments(run, tmp_path, monkeypatch, arguments, message):
    run("a", PLAIN_ROW)
    monkeypatch.chdir(tmp_path)
    error = CliRunner().invoke(app, ["plot", *arguments]).exception
    assert isinstance(error, InputError) and message in str(error)


class FindsBarkAndBite:
    gives_probabilities = True

    def predict(self, sentences, mapper, *, trees=False):
        verbs = [
            [i for i, w in enumerate(s.words) if w.text in ("bark", "bite")] for s in sentences
        ]
        return [
            Prediction([Proposition(i, "verb", None, None, []) for i in v], None) for v in verbs
        ]


def attending_to_the_predicate(rows):
    return [
        Tagged(
            [int(index == row.predicate) for index in range(len(row.words))],
            np.ones((len(row.words), 4)),
            np.eye(len(row.words))[[row.predicate] * len(row.words)],
        )
        for row in rows
    ]


def labeler(tag=attending_to_the_predicate):
    labels = {"questions": ["who"]}
    return Labeler(AttentionModel(FindsBarkAndBite(), Vocabulary([]), labels, 100, tag))


def test_each_event_gets_a_heat_map():
    bark, bite, _ = plot_attention(labeler(), "Dogs bark and bite").axes
    assert (bark.get_title(), bite.get_title()) == ("bark", "bite")
    assert bite.images[0].get_array().tolist() == [[0, 0, 0, 1]] * 4
    assert [label.get_text() for label in bark.get_yticklabels()][:2] == ["Dogs  O", "bark  V"]
    assert plot_attention(labeler(), "Dogs bark and bite", "Bite").axes[0].get_title() == "bite"


@pytest.mark.filterwarnings("error")
def test_any_words_can_be_drawn(tmp_path):
    text = "http://a.com/$\\frac$ <b> dogs \x01 bark 🦮"
    save_figure(plot_attention(labeler(), text), tmp_path / "map.svg")
    assert ElementTree.parse(tmp_path / "map.svg").getroot().tag.endswith("svg")


def test_what_has_no_heat_map_is_explained():
    with pytest.raises(InputError, match="no event"):
        plot_attention(labeler(), "Dogs")
    with pytest.raises(InputError, match="10 events"):
        plot_attention(labeler(), "bark " * 10)
    with pytest.raises(ModelError, match="attention family"):
        plot_attention(Labeler(FindsBarkAndBite()), "Dogs bark")
    blind = labeler(
        lambda rows: [t._replace(attention=None) for t in attending_to_the_predicate(rows)]
    )
    with pytest.raises(ModelError, match="without attention"):
        plot_attention(blind, "Dogs bark")
