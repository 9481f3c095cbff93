import json

import pytest

import karaka
from karaka.allennlp import Predictor

SENTENCES = [
    "The baker sold warm bread to Ann on Friday.",
    "We can't fix it.  The crew has left\nthe yard 😢",
    "",
    " \n",
    "Lovely!",
]
ARCHIVE = "https://models.example/allennlp-public-models/structured-prediction-srl-bert.tar.gz"


@pytest.fixture(scope="module")
def predictor(labeler):
    return Predictor(labeler)


@pytest.mark.parametrize("sentence", SENTENCES[:2])
def test_tags_spell_out_the_labelers_frames(predictor, labeler, sentence):
    result = predictor.predict(sentence=sentence)
    words = result["words"]
    assert "".join(words) == "".join(sentence.split())
    frames = [f for f in labeler.label_words(words).frames if f.kind in ("verb", "auxiliary")]
    assert frames
    for verb, frame in zip(result["verbs"], frames, strict=True):
        spans = []
        for word, tag in zip(words, verb["tags"], strict=True):
            if tag.startswith("B-"):
                spans.append((tag[2:], word))
            elif tag != "O":
                spans[-1] = (tag[2:], f"{spans[-1][1]} {word}")
        assert verb["verb"] == frame.predicate.text
        spans.remove(("V", verb["verb"]))
        assert spans == [(item.role, item.text) for item in frame.arguments if item.role]
        assert verb["description"] == predictor.make_srl_string(words, verb["tags"])


def test_every_method_gives_the_same_result(predictor):
    results = [predictor.predict(sentence) for sentence in SENTENCES]
    records = [{"sentence": sentence} for sentence in SENTENCES]
    assert results[2] == results[3] == {"verbs": [], "words": []}
    assert predictor.predict_batch_json(records) == results
    assert [predictor.predict_json(record) for record in records] == results
    assert [predictor.predict_tokenized(result["words"]) for result in results] == results
    assert predictor.predict_batch_json([]) == []
    line = predictor.dump_line(predictor.predict_json(predictor.load_line(json.dumps(records[0]))))
    assert line.endswith("\n")
    assert json.loads(line) == results[0]


def test_given_words_come_back_unchanged(predictor):
    words = ["New York", "didn't", "", "sell", " ", "it"]
    result = predictor.predict_tokenized(words)
    assert result["words"] == words
    assert {len(verb["tags"]) for verb in result["verbs"]} == {len(words)}


def test_a_batch_reaches_the_model_together(predictor, model_calls):
    predictor.predict_batch_json([{"sentence": f"We sold {count} pies."} for count in range(50)])
    assert model_calls == [50]


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("predict", None, "must be a string"),
        ("predict", "bad \ud800", "lone surrogate"),
        ("predict", "go " * 5001, "limit"),
        ("predict_tokenized", ["go"] * 5001, "limit"),
        ("predict_tokenized", "Dogs bark", "list of strings"),
        ("predict_json", {"text": "Dogs bark"}, '"sentence"'),
        ("predict_batch_json", {"sentence": "Dogs bark"}, "list of inputs"),
        ("predict_batch_json", [{"sentence": "Dogs bark"}, {"sentence": 3}], "input 1: "),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_bad_input_is_named(predictor, method, argument, message):
    with pytest.raises(karaka.InputError, match=message):
        getattr(predictor, method)(argument)


@pytest.mark.parametrize("archive", [ARCHIVE, "srl/model.tar.gz", "hf://someone/srl", "unpacked"])
def test_an_archive_warns_that_it_is_not_loaded(labeler, archive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "unpacked").mkdir()
    (tmp_path / "unpacked" / "weights.th").touch()
    with pytest.warns(UserWarning, match="does not load AllenNLP archives") as caught:
        predictor = Predictor.from_path(archive, "semantic_role_labeling")
    assert caught[0].filename == __file__
    assert predictor.labeler.version == labeler.version


@pytest.mark.filterwarnings("error")
def test_a_model_folder_is_loaded_without_a_warning(model_copy):
    assert Predictor.from_path(model_copy, cuda_device=-1).labeler.version.startswith("mine@")


def test_settings_without_effect_are_named():
    with pytest.warns(UserWarning, match="ignores overrides, cuda_device"):
        Predictor.from_path(cuda_device=0, overrides={"dropout": 0})


@pytest.mark.parametrize(
    "arguments",
    [[ARCHIVE.replace("srl-bert", "coref")], ["model.tar.gz", "sentence_tagger"], ["no/folder"]],
)
def test_another_task_or_a_missing_folder_is_refused(arguments):
    with pytest.raises(karaka.ModelError):
        Predictor.from_path(*arguments)
