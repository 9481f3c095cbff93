import numpy as np
import pytest

from karaka.errors import InputError
from karaka.training.word_vectors import read_glove, reduce_dimensions


@pytest.mark.parametrize(
    "content",
    [
        "the 1 2\n. . . 3 -4e0\ncafé 5 6\n",
        "\ufeffthe 1 2 \r\n\r\n. . . 3 -4\r\nthe 0 0\r\ncafé 5 6",
        "3 2\nthe 1 2\n. . . 3 -4\ncafé 5 6\n",
    ],
)
def test_words_and_vectors_are_read_in_order(tmp_path, content):
    (tmp_path / "v.txt").write_bytes(content.encode())
    words, vectors = read_glove(tmp_path / "v.txt")
    assert (words, vectors.tolist()) == (["the", ". . .", "café"], [[1, 2], [3, -4], [5, 6]])
    assert read_glove(tmp_path / "v.txt", limit=2)[0] == words[:2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no word vectors"),
        (b"a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        (b"a 1 2\nb 1 nan\n", "line 2"),
        (b"a 1 2\n\xff 1 2\n", "line 2: it is not UTF-8"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_glove(tmp_path / "v.txt")


def test_reduction_keeps_the_direction_of_most_spread():
    vectors = np.array([[3, 4], [0, 0], [-3, -4]], dtype=np.float32) + 7
    np.testing.assert_allclose(reduce_dimensions(vectors, 1), [[5], [0], [-5]], atol=1e-5)
    assert reduce_dimensions(vectors, 2) is vectors
