import pytest
from hypothesis import given
from hypothesis import strategies as st

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.structures.brackets import (
    escape_word,
    spans_from_column,
    tree_from_brackets,
    tree_from_column,
    tree_to_brackets,
    tree_to_column,
    trees_from_brackets,
    unescape_word,
)

TREE = (Constituent("S", 0, 3), Constituent("NP", 0, 1), Constituent("VP", 1, 2))
COLUMN = ["(TOP(S(NP*)", "(VP*)", "*))"]
BRACKETS = "(TOP (S (NP (NNS Owls)) (VP (VBP hoot)) (. .)))"


@st.composite
def trees(draw):
    count = draw(st.integers(1, 9))
    tree, pending = [], [(0, count)]
    while pending:
        start, end = pending.pop()
        labels = draw(st.lists(st.sampled_from(["S", "NP", "VP"]), max_size=2))
        tree += [Constituent(label, start, end) for label in labels]
        if end - start > 1:
            middle = draw(st.integers(start + 1, end - 1))
            pending += [(middle, end), (start, middle)]
    return tuple(tree), count


def test_column():
    assert tree_from_column(COLUMN) == TREE
    assert tree_to_column(TREE, 3) == COLUMN


def test_bracket_notation():
    words, tags = ("Owls", "hoot", "."), ("NNS", "VBP", ".")
    assert tree_from_brackets(BRACKETS) == (words, tags, TREE)
    assert tree_to_brackets(TREE, words, tags) == BRACKETS


@given(trees())
def test_any_tree_survives_both_notations(case):
    tree, count = case
    words = (":)",) * count
    assert tree_from_column(tree_to_column(tree, count)) == tree
    assert tree_from_brackets(tree_to_brackets(tree, words)) == (words, ("XX",) * count, tree)


def test_depth_is_no_limit():
    count = 5000
    tree = tuple(Constituent("S", start, count) for start in range(count))
    assert tree_from_column(tree_to_column(tree, count)) == tree
    assert tree_from_brackets(tree_to_brackets(tree, ["w"] * count)).tree == tree


def test_treebank_files_lose_empty_elements_and_function_tags():
    text = "( (S (NP-SBJ-1 (-NONE- *))\n  (VP=2 (VB Hoot))) )\n(INTJ (UH Oh))"
    first, second = trees_from_brackets(text)
    assert first == (("Hoot",), ("VB",), (("S", 0, 1), ("VP", 0, 1)))
    assert second.tree == (("INTJ", 0, 1),)


def test_closing_brackets_may_repeat_their_label():
    assert spans_from_column(["(A0*", "*A0)"]) == (("A0", 0, 2),)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["(S*", "(NP*", "*"], r"line 11: '\(NP' is never closed"),
        (["*", "*", "*)"], "line 12: .* not open"),
        (["*", "NP"], "line 11: expected brackets"),
    ],
)
def test_malformed_column_names_its_line(cells, message):
    with pytest.raises(InputError, match=f"trees.conll, {message}"):
        tree_from_column(cells, "trees.conll", 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(S (NN a))\n(S\n(NN b)", "line 2: .* never closed"),
        ("(S (NN a))\n\n)", "line 3: .* not open"),
        ("(S\n(NN a b))", "line 2: 'a' is not inside"),
        ("(S (NN a)) (S (NN b))", "expected one tree, but found 2"),
    ],
)
def test_malformed_notation_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        tree_from_brackets(text)


@pytest.mark.parametrize("tree", [[("A", 0, 2), ("B", 1, 3)], [("A", 0, 4)], [("A", 1, 1)]])
def test_phrases_that_do_not_nest_are_not_written(tree):
    with pytest.raises(InputError, match="does not nest"):
        tree_to_column([Constituent(*phrase) for phrase in tree], 3)


@pytest.mark.parametrize(
    ("escaped", "word"),
    [("-LRB-", "("), ("-RSB-", "]"), ("/.", "."), ("/?", "?"), (r"1\/2", "1/2"), ("a/.b", "a/.b")],
)
def test_unescape(escaped, word):
    assert unescape_word(escaped) == word


def test_escaped_word_is_one_cell():
    assert [escape_word(word) for word in ("a b", "", "f(x)")] == ["a_b", "_", "f-LRB-x-RRB-"]
