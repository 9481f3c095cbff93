import pytest

from karaka.models.lexicon import lemma_rule
from karaka.models.pieces import WINDOW_PIECES, normalise


@pytest.mark.parametrize("count", [1, 50, 129, 130, 1000])
def test_every_word_has_one_window_that_owns_it(default_labeler, count):
    words = (["a", "zq1xv", "\u200b", "x" * 500] * count)[:count]
    windows = default_labeler.model.pieces.windows(words)
    assert [w.offset + index for w in windows for index in w.owned] == list(range(count))
    assert all(len(window.pieces) <= WINDOW_PIECES + 2 for window in windows)


def test_a_control_token_in_a_post_is_only_text(default_labeler):
    (window,) = default_labeler.model.pieces.windows(["[SEP]"])
    assert window.pieces.count(window.pieces[-1]) == 1


@pytest.mark.parametrize(
    ("word", "seen"),
    [("@Desk", "@user"), ("https://example.com", "url"), ("n’t", "n't"), ("𝐛𝐨𝐥𝐝", "bold")],
)
def test_words_are_normalised_for_the_model(word, seen):
    assert normalise(word) == seen


def test_a_lemma_rule_swaps_endings():
    assert lemma_rule("carried", "carry") == ("ied", "y")
