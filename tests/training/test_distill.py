import shutil
from dataclasses import replace

import pytest
import torch

from karaka import InputError, Labeler, ModelError, load
from karaka.corpora import read_corpus
from karaka.training import distill
from karaka.training.recipe import Source
from karaka.training.sources import TrainingData
from karaka.training.teacher_labels import TeacherLabels
from karaka.training.transformer.trainee import TransformerTrainee

pytestmark = pytest.mark.slow

POSTS = [
    "dogs chased the cats",
    "RT @desk: Dogs chased the cats! https://example.com/a",
    "Los bomberos cerraron el puente por las grietas que encontraron ayer",
    "ok",
    *(f"crews helped the w{number} today." for number in range(9)),
]


@pytest.fixture
def recipe(toy_recipe, toy_model, tmp_path, monkeypatch):
    monkeypatch.setattr(distill, "_CHUNK_SENTENCES", 4)
    posts = tmp_path / "posts.txt"
    posts.write_text("\n".join(POSTS))
    source = Source(str(tmp_path / "labels.jsonl"), "teacher", texts=[str(posts)])
    return replace(toy_recipe, teacher=str(toy_model), train=[*toy_recipe.train, source])


def labelled(recipe, tmp_path):
    distill.label_raw_text(recipe, threads=1)
    labels = TeacherLabels(tmp_path / "labels.jsonl")
    return {" ".join(labels[index].words): labels[index] for index in range(len(labels))}


def test_copies_foreign_and_dev_sentences_are_left_out(recipe, tmp_path):
    dev_text = next(iter(read_corpus(recipe.dev[0]))).text
    (tmp_path / "posts.txt").write_text("\n".join([*POSTS, dev_text.upper()]))
    kept = {f"crews helped the w{number} today ." for number in range(9)}
    assert labelled(recipe, tmp_path).keys() - {"dogs chased the cats"} == kept


def test_an_edited_copy_of_held_out_text_is_left_out(recipe, tmp_path):
    quote = "crews helped the judges and the nurses out of the hall"
    (tmp_path / "held.txt").write_text(f"Breaking: {quote} on Monday")
    (tmp_path / "posts.txt").write_text(f"So glad {quote}\npilots called the dogs")
    recipe = replace(recipe, held_out=[str(tmp_path / "held.txt")])
    assert list(labelled(recipe, tmp_path)) == ["pilots called the dogs"]


def test_a_short_sentence_of_a_held_out_post_is_left_out(recipe, tmp_path):
    (tmp_path / "held.txt").write_text("Dogs chased cats. The crews helped the nurses today.")
    (tmp_path / "posts.txt").write_text("dogs chased cats\npilots called the dogs")
    recipe = replace(recipe, held_out=[str(tmp_path / "held.txt")])
    assert list(labelled(recipe, tmp_path)) == ["pilots called the dogs"]


def test_for_a_gpu_the_teacher_is_its_runs_best_weights(toy_model, tmp_path):
    teacher = load(toy_model)
    trained = Labeler(distill._as_trained(teacher, torch.device("cpu")))
    (frame,) = trained("judges helped the cats today.").frames
    assert [argument.role for argument in frame.arguments] == ["ARG0", "ARG1", "ARGM-TMP"]
    moved = load(shutil.copytree(toy_model, tmp_path / "model"))
    with pytest.raises(ModelError, match="its run's folder"):
        distill._as_trained(moved, torch.device("cpu"))


def test_a_student_learns_from_the_teachers_distributions(recipe, tmp_path):
    examples = labelled(recipe, tmp_path)
    (predicate,) = examples["crews helped the w0 today ."].predicates
    agent = max((s for s in predicate.spans if s.start == 0), key=lambda s: s.probability)
    assert max(agent.roles, key=agent.roles.get) == "ARG0"

    student = TransformerTrainee(TrainingData(recipe, {}), torch.device("cpu"))
    (batch,) = student.batches(list(examples.values())[:8])
    losses = []
    for _ in range(10):
        losses.append(student.loss(batch))
        losses[-1].backward()
        student.optimizer.step()
        student.optimizer.zero_grad()
    assert losses[-1] < losses[0] / 2


def test_labelling_resumes_after_a_kill(recipe, tmp_path):
    path = tmp_path / "labels.jsonl"
    distill.label_raw_text(recipe, threads=1)
    whole = path.read_bytes()
    path.unlink()
    (tmp_path / "labels.jsonl.partial").write_bytes(whole[: len(whole) // 2 + 5])
    distill.label_raw_text(recipe, threads=1)
    assert path.read_bytes() == whole


def test_labels_of_other_text_are_not_mixed_in(recipe, tmp_path):
    distill.label_raw_text(recipe, threads=1)
    (tmp_path / "posts.txt").write_text("judges called the w77 today")
    with pytest.raises(InputError, match="another teacher or other text"):
        distill.label_raw_text(recipe, threads=1)
