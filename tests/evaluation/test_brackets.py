import pytest

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.evaluation import score_brackets

TAGS = ("NNP", ",", "VBD", "RP", ".")
GOLD = [("S", 0, 5), ("NP", 0, 1), ("VP", 2, 4), ("PRT", 3, 4)]


@pytest.fixture
def parsed(labelled):
    def build(phrases, tags=None):
        tree = phrases and tuple(Constituent(*phrase) for phrase in phrases)
        return labelled("Ann , gave up .", tree=tree, tags=tags)

    return build


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (GOLD, (4, 0, 0)),
        ([("S", 0, 4), ("NP", 0, 2), ("VP", 1, 5), ("PRT", 3, 4), ("X", 4, 5)], (4, 0, 0)),
        ([("S", 0, 5), ("NP-SBJ=1", 0, 1), ("VP", 2, 4), ("ADVP", 3, 4)], (4, 0, 0)),
        ([*GOLD, ("NP", 0, 1)], (4, 1, 0)),
        ([("SQ", 0, 5), ("NP", 0, 1), ("VP", 2, 3)], (1, 2, 3)),
        (None, (0, 0, 4)),
    ],
)
def test_evalb_conventions(parsed, counts, phrases, expected):
    assert counts(score_brackets([parsed(GOLD, TAGS)], [parsed(phrases)]).overall) == expected


def test_a_sentence_without_a_gold_tree_is_left_out(parsed, counts):
    assert counts(score_brackets([parsed(None)], [parsed(GOLD)]).overall) == (0, 0, 0)


def test_other_words_are_refused(parsed):
    gold = parsed(GOLD, TAGS)
    with pytest.raises(InputError, match="different words"):
        score_brackets([gold], [gold.from_words([gold.text])])
