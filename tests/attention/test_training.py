"""A tiny model learns a tiny corpus, through the same commands as any other family."""

import json
import pickle
import shutil
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch

import karaka
from karaka.corpora import read_corpus
from karaka.document import Argument, Document, Frame
from karaka.errors import InputError, ModelError
from karaka.evaluation import evaluate
from karaka.models.folder import read_manifest
from karaka.networks.attention.files import read_network
from karaka.records.writing import write_file
from karaka.training.recipe import Recipe, Source
from karaka.training.train import train

pytestmark = pytest.mark.slow

PHRASES = [
    [("She", "ARG0", "who"), ("The man", "ARG0", "who")],
    [("bought", None, None), ("sold", None, None)],
    [("it", "ARG1", "what"), ("a red car", "ARG1", "what")],
    [("yesterday", "ARGM-TMP", "when"), ("in Paris", "ARGM-LOC", "where")],
]
SIZES = {"vector_width": 8, "encoder_width": 48, "decoder_width": 48, "attention_width": 8}


def labelled(phrases, field):
    document = Document.from_words([*" ".join(text for text, _, _ in phrases).split(), "."])
    [sentence] = document.sentences
    arguments, start = [], 0
    for text, role, question in phrases:
        if role:
            label = {"role": role} if field == "roles" else {"question": question}
            arguments.append(Argument(text, start, start + len(text), **label))
        else:
            predicate = next(word for word in sentence.words if word.start == start)
        start += len(text) + 1
    frames = (Frame(predicate, arguments=tuple(arguments)),)
    return replace(document, sentences=(replace(sentence, frames=frames),))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("attention")
    for field in ("roles", "questions"):
        write_file([labelled(p, field) for p in product(*PHRASES)], folder / f"{field}.jsonl")
    words = " ".join(text for choices in PHRASES for text, _, _ in choices).split()
    vectors = np.random.default_rng(0).normal(size=(len(words), 10))
    lines = [" ".join([w, *map(str, vector)]) for w, vector in zip(words, vectors, strict=True)]
    (folder / "vectors.txt").write_text("\n".join(lines))
    return folder


def recipe(folder, corpus="questions", epochs=1, **network):
    path = str(folder / f"{corpus}.jsonl")
    source = Source(path, "events" if corpus == "questions" else "all", share=20)
    network = SIZES | {"labels": corpus, "vectors": str(folder / "vectors.txt")} | network
    return Recipe(
        "tiny",
        [source],
        [path],
        network,
        "attention",
        epochs=epochs,
        batch_size=16,
        learning_rate=0.01,
        patience=epochs,
    )


@pytest.fixture(scope="module")
def model(folder):
    return train(recipe(folder, epochs=12), folder / "run", threads=1)


def test_the_papers_network_learns_the_questions(folder, model):
    report = evaluate(karaka.load(model), list(read_corpus(folder / "questions.jsonl")))
    assert report["questions_by_span"]["f1"] == 100
    history = json.loads((model.parent / "history.json").read_text())
    assert history[-1]["loss"] < history[0]["loss"] / 10
    [measures] = history[-1]["measures"].values()
    assert measures == {"accuracy": 100, "precision": 100, "recall": 100, "f1": 100}


def test_the_tuned_network_learns_roles(folder, tmp_path):
    tuned = {"aligned": True, "encoder_layers": 2, "feature_width": 4, "beam": 3, "dropout": 0.1}
    model = train(recipe(folder, "roles", 2, **tuned), tmp_path, threads=1)
    report = evaluate(karaka.load(model), list(read_corpus(folder / "roles.jsonl")))
    assert report["roles_given"]["f1"] == 100


def test_a_labeler_pickles_and_gives_the_same_answers_in_a_batch(model):
    labeler = pickle.loads(pickle.dumps(karaka.load(model, threads=2)))
    texts = ["She sold it in Paris .", "", "😂", "The man bought a red car yesterday ."]
    assert list(labeler.pipe(texts)) == [labeler(text) for text in texts]


def test_a_run_can_start_from_another_models_encoder(folder, model, tmp_path):
    settings = {"vectors": None, "encoder_from": str(model), "attention_width": 0}
    barely = replace(recipe(folder, "roles", 1, **settings), learning_rate=1e-9)
    second = train(barely, tmp_path, threads=1, int8=False)
    encoders = [read_network(path, read_manifest(path))[0].encoder for path in (model, second)]
    torch.testing.assert_close(*(encoder.state_dict() for encoder in encoders))
    with pytest.raises(InputError, match="encoder_width must be 48"):
        train(recipe(folder, **settings, encoder_width=4), tmp_path)


@pytest.mark.parametrize(
    ("network", "message"),
    [
        ({"vectors": None}, "either vectors or encoder_from"),
        ({"labels": "roles"}, "needs a corpus that has roles"),
        ({"labels": "tags"}, "labels"),
        ({"vector_width": 300}, "10 dimensions"),
        ({"beam": 0}, "beam"),
    ],
)
def test_a_bad_recipe_is_explained(folder, tmp_path, network, message):
    with pytest.raises(InputError, match=message):
        train(recipe(folder, **network), tmp_path)


def test_a_corpus_that_could_teach_nothing_is_refused(folder, tmp_path):
    roles = recipe(folder, "roles")
    with pytest.raises(InputError, match=r"questions\.jsonl: no predicate"):
        train(replace(roles, train=roles.train + recipe(folder).train), tmp_path)


def test_a_manifest_of_other_labels_is_refused(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["labels"]["questions"].pop()
    (copy / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match="does not describe"):
        karaka.load(copy)
