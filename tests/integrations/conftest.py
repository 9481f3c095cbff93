import json
import shutil

import pytest

import karaka


@pytest.fixture(scope="session")
def labeler():
    return karaka.load()


@pytest.fixture(scope="session")
def model_copy(labeler, tmp_path_factory):
    """The default model as a user's own folder, under another name."""
    folder = shutil.copytree(labeler.folder, tmp_path_factory.mktemp("models") / "mine")
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"name": "mine"}))
    return folder


@pytest.fixture
def model_calls(monkeypatch, labeler):
    """How many sentences each call to a model of the default family was given."""
    family, sizes = type(labeler.model), []
    predict = family.predict

    def counted(self, sentences, *rest, **options):
        sizes.append(len(sentences))
        return predict(self, sentences, *rest, **options)

    monkeypatch.setattr(family, "predict", counted)
    return sizes
