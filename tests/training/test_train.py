import json
import shutil
import stat
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

import karaka
from karaka import InputError, ModelError
from karaka.corpora import read_corpus
from karaka.models.graph import float_twin, open_graph
from karaka.training import loop
from karaka.training.recipe import read_recipe
from karaka.training.sources import TrainingData
from karaka.training.train import train
from karaka.training.transformer.trainee import TransformerTrainee

pytestmark = pytest.mark.slow


def test_a_tiny_model_learns_a_tiny_corpus(toy_model):
    labeler = karaka.load(toy_model)
    (event,) = labeler("pilots helped the cats yesterday.").events
    assert (event.lemma, event.roleset) == ("help", "help.01")
    assert [(a.text, a.role, a.question) for a in event.arguments] == [
        ("pilots", "ARG0", "who"),
        ("the cats", "ARG1", "what"),
        ("yesterday", "ARGM-TMP", "when"),
    ]
    assert "(NP (DT the) (NNS cats))" in labeler.parse("pilots helped the cats.")[0]


def test_the_manifest_scores_the_model_before_and_after_export(toy_model):
    manifest = json.loads((toy_model / "manifest.json").read_text())
    assert manifest["scores"]["dev.conll"] == {"trained": 100, "exported": 100}
    assert manifest["training_data"][0]["sentences"] == 280


def test_every_file_of_a_model_has_the_same_permissions(toy_model):
    assert len({stat.S_IMODE(path.stat().st_mode) for path in toy_model.iterdir()}) == 1


def test_the_float_twin_agrees_with_the_int8_graph(toy_model):
    window = karaka.load(toy_model).model.pieces.windows(["dogs", "chased", "the", "cats"])[0]
    inputs = {
        "pieces": np.array([window.pieces]),
        "shapes": np.array([window.shapes]),
        "firsts": np.array(window.firsts),
    }
    path = toy_model / "encoder.onnx"
    states, *_ = open_graph(path)(**inputs)
    float_states, *_ = open_graph(float_twin(path))(**inputs)
    assert b"MatMulIntegerToFloat" not in float_twin(path).read_bytes()
    np.testing.assert_allclose(float_states, states, atol=0.1)


class Killed(Exception):
    pass


def fit(recipe, folder, *, kill_at=None, workers=0):
    def on_step(done, loss):
        if kill_at and done > kill_at:
            raise Killed

    torch.manual_seed(recipe.seed)
    data = TrainingData(recipe, {})
    trainee = TransformerTrainee(data, torch.device("cpu"))
    dev = {path: list(read_corpus(path)) for path in recipe.dev}
    folder.mkdir(exist_ok=True)
    run = loop.Run(trainee, data, dev, folder, on_step, lambda row: None, workers)
    run.fit()
    return run


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_workers_change_no_weight(toy_recipe, tmp_path):
    recipe = replace(toy_recipe, epochs=2, batch_size=512)
    alone = fit(recipe, tmp_path / "alone").trainee.network.state_dict()
    helped = fit(recipe, tmp_path / "helped", workers=2).trainee.network.state_dict()
    torch.testing.assert_close(helped, alone, rtol=0, atol=0)


@pytest.mark.parametrize("pruning", [{}, {"prune_to": 4000}])
def test_a_killed_run_resumes_to_the_same_weights(toy_recipe, tmp_path, monkeypatch, pruning):
    recipe = replace(toy_recipe, epochs=2, batch_size=512, network=toy_recipe.network | pruning)
    whole = fit(recipe, tmp_path / "whole").trainee.network.state_dict()
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(Killed):
        fit(recipe, tmp_path / "killed", kill_at=0.3 if pruning else 0.7)
    resumed = fit(recipe, tmp_path / "killed").trainee.network.state_dict()
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)


def test_a_run_stops_when_dev_no_longer_improves(toy_recipe, tmp_path):
    recipe = replace(toy_recipe, epochs=30, patience=1, warmup=0.0, decay=False)
    run = fit(recipe, tmp_path)
    assert run.position.epoch == run.best_epoch + 1 < 30


def test_a_folder_of_another_recipe_is_refused(toy_recipe, toy_model, tmp_path):
    shutil.copy(toy_model.parent / loop.CHECKPOINT, tmp_path)
    with pytest.raises(InputError, match="another recipe"):
        train(replace(toy_recipe, seed=2), tmp_path)


def test_a_users_own_model_folder_is_never_replaced(toy_recipe, tmp_path):
    (tmp_path / "model").mkdir()
    with pytest.raises(InputError, match="not this run's to replace"):
        train(toy_recipe, tmp_path)


def test_a_damaged_checkpoint_is_named(toy_recipe, tmp_path):
    (tmp_path / loop.CHECKPOINT).write_bytes(b"PK half a file")
    with pytest.raises(InputError, match=r"checkpoint\.pt: it is missing or damaged"):
        train(toy_recipe, tmp_path)


@pytest.mark.parametrize("setting", [{"head_width": 0}, {"head_layers": -1}, {"dropout": 2}])
def test_an_impossible_network_is_refused(toy_recipe, tmp_path, setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        train(replace(toy_recipe, network=toy_recipe.network | setting), tmp_path)


@pytest.mark.parametrize("device", ["abacus", "meta"])
def test_a_missing_device_is_named(toy_recipe, tmp_path, device):
    with pytest.raises(InputError, match=f"cannot train on '{device}'"):
        train(toy_recipe, tmp_path, device=device)


def test_an_unusable_encoder_is_named(toy_recipe, tmp_path):
    with pytest.raises(ModelError, match="cannot load the encoder"):
        train(replace(toy_recipe, network={"encoder": str(tmp_path)}), tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("epochs = 4", "epoch = 4", "epoch: no such setting"),
        ("epochs = 4", "epochs = 0", "epochs: .*greater than 0"),
        ("epochs = 4", "epochs = ", "line 4"),
        ("noise = 0.1", "noise = 2", "train.0.noise"),
    ],
)
def test_a_bad_recipe_names_its_fault(toy_recipe_path, tmp_path, old, new, cause):
    path = tmp_path / "bad.toml"
    path.write_text(toy_recipe_path.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        read_recipe(path)


def test_the_committed_recipes_are_valid(pytestconfig):
    recipes = [read_recipe(path) for path in (pytestconfig.rootpath / "recipes").glob("*.toml")]
    assert "default" in {recipe.name for recipe in recipes}
    assert not any("test" in source.path for recipe in recipes for source in recipe.train)
    assert not any("test" in path for recipe in recipes for path in recipe.dev)


def continuing(recipe, model, **network):
    network = recipe.network | {"start_from": str(model), **network}
    return replace(recipe, name="later", network=network, epochs=1)


@pytest.mark.slow
def test_a_run_starts_from_an_earlier_one(toy_recipe, toy_model, tmp_path):
    # The new corpus has no roles, and the rates are too low to teach anything.
    posts = tmp_path / "posts.jsonl"
    event = {"predicate": {"start": 5, "end": 11}, "answers": []}
    posts.write_text(json.dumps({"text": "dogs chased the cats", "events": [event]}))
    recipe = continuing(toy_recipe, toy_model, encoder_learning_rate=0)
    source = replace(recipe.train[0], path=str(posts), annotates="events")
    later = karaka.load(train(replace(recipe, train=[source], learning_rate=1e-9), tmp_path))
    (frame,) = later("judges helped the cats today.").frames
    assert [argument.role for argument in frame.arguments] == ["ARG0", "ARG1", "ARGM-TMP"]
    credited = [(item["name"], item.get("through")) for item in later.manifest.training_data]
    assert credited == [("posts.jsonl", None), ("train.conll", "toy")]


@pytest.mark.slow
def test_an_earlier_run_must_fit(toy_recipe, toy_model, tmp_path):
    with pytest.raises(InputError, match="another shape of network"):
        train(continuing(toy_recipe, toy_model, head_width=64), tmp_path)
    copy = shutil.copytree(toy_model, tmp_path / "copy")
    with pytest.raises(ModelError, match=r"beside its run's best\.pt"):
        train(continuing(toy_recipe, copy), tmp_path)
