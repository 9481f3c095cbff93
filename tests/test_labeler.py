import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import onnxruntime
import pandas as pd
import pytest

import karaka
from karaka import Document, InputError, Labeler, ModelError, recent
from karaka.models.protocol import Prediction


class Counting:
    """A model that finds nothing, and counts the sentences that it is given."""

    gives_probabilities = False
    sentences = 0

    def predict(self, sentences, mapper, *, trees=False):
        self.sentences += len(sentences)
        return [Prediction([], None)] * len(sentences)


@pytest.fixture(params=[1, 2], ids=["one thread", "two threads"])
def counting(request):
    return Labeler(Counting(), threads=request.param)


def test_pipe_is_lazy_and_ordered(counting):
    documents = counting.pipe(f"Text {number}" for number in count())
    assert counting.model.sentences == 0
    assert [doc.text for doc in islice(documents, 3000)] == [f"Text {n}" for n in range(3000)]


@pytest.mark.parametrize("texts", ["one text", b"bytes", {"text": "a"}, Document("a"), None])
def test_pipe_takes_only_an_iterable_of_texts(counting, texts):
    with pytest.raises(InputError, match="iterable of texts"):
        counting.pipe(texts)


def test_a_table_is_not_mistaken_for_its_column_names(counting):
    table = pd.DataFrame({"text": ["Dogs bark."]})
    with pytest.raises(InputError, match="one column"):
        counting.pipe(table)
    assert [document.text for document in counting.pipe(table["text"])] == ["Dogs bark."]


def test_a_call_takes_only_a_string(counting):
    with pytest.raises(InputError, match="pipe"):
        counting(["a", "b"])


@pytest.mark.parametrize(
    "bad", [None, float("nan"), "\ud83d", "a" * 1_000_001], ids=["None", "NaN", "half", "long"]
)
def test_the_texts_before_a_bad_one_get_their_results(counting, bad):
    seen = []
    with pytest.raises(InputError, match="at index 2"):
        seen.extend(document.text for document in counting.pipe(["a", "b", bad, "c"]))
    assert seen == ["a", "b"]


def test_a_repeated_text_is_labelled_once_and_keeps_its_own_id():
    labeler = Labeler(Counting(), threads=1)
    documents = [Document(f"Text {number % 1000}", id=str(number)) for number in range(5000)]
    results = list(labeler.pipe(documents))
    assert labeler.model.sentences == 1000
    assert [result.id for result in results] == [document.id for document in documents]
    assert all(result.sentences[0].words[1].text == result.text[5:] for result in results)


def test_only_recent_texts_are_remembered(monkeypatch):
    monkeypatch.setattr(recent, "_MAX_CHARACTERS", 45)
    texts = recent.RecentTexts()
    for text in "abac":
        texts.keep({text: ()})
    assert texts.recall("abc") == {"a": (), "c": ()}


def test_a_minimum_needs_probabilities():
    with pytest.raises(ModelError, match="not probabilities"):
        Labeler(Counting(), min_score=0.5)


@pytest.mark.parametrize("options", [{"threads": 0}, {"min_score": 50}, {"device": "abacus"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        karaka.load(**options)


def test_a_missing_gpu_provider_is_explained(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        karaka.load(device="cuda")


def test_threads_share_a_labeler(default_labeler):
    texts = [f"{number} crews closed {'the old ' * number}bridge." for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(default_labeler, texts)) == list(map(default_labeler, texts))


def test_a_pickle_holds_the_name_and_options_but_no_weights():
    data = pickle.dumps(karaka.load(min_score=0.9, threads=1))
    assert len(data) < 500
    assert (pickle.loads(data).min_score, pickle.loads(data).threads) == (0.9, 1)


def test_a_labeler_crosses_to_another_process(default_labeler):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(default_labeler, ["Dogs bark."]) == [default_labeler("Dogs bark.")]


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [("import karaka; karaka.load()('Dogs bark.')", "torch"), ("import karaka.cli", "numpy")],
)
def test_heavy_libraries_stay_unloaded(code, unloaded):
    subprocess.run(
        [sys.executable, "-c", f"{code}; import sys; assert {unloaded!r} not in sys.modules"],
        check=True,
    )
