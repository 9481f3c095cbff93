import pytest
from hypothesis import given
from hypothesis import strategies as st

from karaka.report import folding
from karaka.report.folding import fold_phrase, fold_reason, is_pronoun


@pytest.mark.parametrize(
    ("answer", "folded"),
    [
        ("The Police", "police"),
        ("by the police", "police"),
        ("beyond the city", "city"),
        ("at least 14 people in town", "people"),
        ("just over 40 people", "people"),
        ("between 5 and 15 people", "people"),
        ("as many as 1,200 homes", "homes"),
        ("thousands of fans", "fans"),
        ("more than 60", "[number]"),
        ("14 in Leeds", "[number]"),
        ("a massive strike at the port", "strike"),
        ("Russian troops", "russian troops"),
        ("George W. Bush", "george w. bush"),
        ("crews w/ boats", "crews"),
        ("none of the campers", "campers"),
        ("Big Ben", "big ben"),
        ("the Bank of England", "bank of england"),
        ("in Waco, Texas", "waco"),
        ("in #Boston #news #today", "boston"),
        ("thoughts &amp; prayers 🙏", "thoughts and prayers"),
        ("the US", "u.s."),
        ("the U.S.", "u.s."),
        ("São Paulo’s mayor http://t.co/x", "são paulo's mayor"),
        ("@RedCross", "@redcross"),
        ("🙏", ""),
    ],
)
def test_phrases(answer, folded):
    assert fold_phrase(answer) == folded
    assert not is_pronoun(folded)


@pytest.mark.parametrize(
    "answer", ["I", "by them", "all of us", "no one", "those who left", "this", "you all", "there"]
)
def test_pronouns(answer):
    assert is_pronoun(fold_phrase(answer))


@pytest.mark.parametrize(
    ("answer", "folded"),
    [
        ("because of the rain", "rain"),
        ("Due to this rain", "rain"),
        ("in order to save the trees, lol", "save trees"),
        ("because it did not rain", "it did not rain"),
    ],
)
def test_reasons(answer, folded):
    assert fold_reason(answer) == folded


WORDS = ["the", "A", "12", "two", "Big", "big", "US", "of", "in", "and", "ppl", "red", "Cars", "I"]


@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_the_short_cut_changes_nothing(answer):
    assert folding._fold_plain(answer) in (None, folding._fold_tokens(folding.tokens(answer)))
