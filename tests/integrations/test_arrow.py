import pytest

from karaka.labeler import MAX_CHARACTERS

pa = pytest.importorskip("pyarrow")

from karaka.integrations.arrow import label_column  # noqa: E402


def results(labeler, values):
    return [part.to_pylist() for part in label_column(labeler, pa.array(values, pa.binary()))]


def test_a_bad_text_spoils_only_its_own_result(labeler):
    values = [b"caf\xe9", None, b"a" * (MAX_CHARACTERS + 1), b"", b"We sold the van."]
    ((invalid, null, too_long, empty, good),) = results(labeler, values)
    assert invalid["error"] == "the text is not valid UTF-8 at byte 3"
    assert null is None
    assert "the limit is 1,000,000" in too_long["error"]
    assert (empty["events"], empty["sentences"], empty["error"]) == ([], [], None)
    assert good["events"]


def test_a_foreign_text_is_marked(labeler):
    texts = ["Los vecinos limpiaron las calles después de la tormenta.", "We swept the street."]
    (part,) = results(labeler, [text.encode() for text in texts])
    assert [result["english"] for result in part] == [False, True]


def test_long_texts_come_in_parts_and_short_ones_reach_the_model_together(labeler, model_calls):
    assert list(map(len, results(labeler, [b"We sold %d pies." % n for n in range(50)]))) == [50]
    assert model_calls == [50]
    assert list(map(len, results(labeler, [b" " * 300_000] * 3))) == [2, 1]
    assert results(labeler, []) == []
