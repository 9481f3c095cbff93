import json
import shutil

import pytest

import karaka
from karaka import ModelError
from karaka.models.folder import BUNDLED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED / "default", tmp_path / "my modèle")


def test_a_copy_is_the_same_model(folder, default_labeler):
    assert karaka.load(folder)("Dogs bark.") == default_labeler("Dogs bark.")


def test_an_unknown_name_lists_the_bundled_ones():
    with pytest.raises(ModelError, match=r"bundled models are .*default"):
        karaka.load("defualt")


@pytest.mark.parametrize("name", ["encoder.onnx", "lexicon.json", "manifest.json"])
def test_a_cut_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        karaka.load(folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=name):
        karaka.load(folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "model format 99"),
        ({"family": "abacus"}, "no model family named 'abacus'"),
        ({"labels": {"roles": ["ARG0"]}}, "labels are not this model's"),
        ({"checksums": {}}, "needs encoder.onnx"),
        ({"checksums": {"../x": "0"}}, "missing"),
    ],
)
def test_a_mismatched_manifest_is_refused(folder, change, cause):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ModelError, match=cause):
        karaka.load(folder)
