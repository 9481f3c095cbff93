import pytest

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.structures.binary_trees import binarise
from karaka.structures.brackets import tree_from_brackets
from karaka.structures.heads import find_heads
from karaka.structures.pruning import LEFT, MIDDLE, RIGHT, all_candidates, pruned_candidates

NESTED = """(S (NP (PRP She)) (VP (VBD said) (SBAR (S (NP (DT the) (JJ old) (NN man))
  (VP (VBD hit) (NP (PRP it)) (PP (IN with) (NP (DT a) (NN stick))) (ADVP (RB twice)))))) (. .))"""


def read(brackets):
    words, tags, phrases = tree_from_brackets(brackets)
    tree = binarise(phrases, tags)
    texts = [" ".join(words[start:end]) for start, end in zip(tree.starts, tree.ends, strict=True)]
    return words, tree, texts


def draw(tree, node=-1):
    label = "+".join(tree.chains[node])
    if tree.is_word(node):
        return label
    return f"({label} {draw(tree, tree.lefts[node])} {draw(tree, tree.rights[node])})"


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        ("(NP (A a) (B b) (C c) (D d))", "(NP A (@NP B (@NP C D)))"),
        ("(S (VP (VB go)))", "S+VP+VB"),
        ("(S (VP (VB go) (NP (NN home))))", "(S+VP VB NP+NN)"),
        ("(TOP (NP (A a) (B b)) (C c) (D d))", "(TOP (NP A B) (@TOP C D))"),
    ],
)
def test_binarising_branches_right_and_joins_unary_chains(brackets, expected):
    assert draw(read(brackets)[1]) == expected


def test_the_original_spans_are_exactly_those_that_were_not_added():
    words, tree, _ = read(NESTED)
    kept = [
        (label, tree.starts[node], tree.ends[node])
        for node, chain in enumerate(tree.chains)
        if not tree.is_added(node)
        for label in (chain[:-1] if tree.is_word(node) else chain)
    ]
    assert sorted(kept) == sorted(tree_from_brackets(NESTED).tree)
    assert len(tree.chains) == 2 * len(words) - 1


@pytest.mark.parametrize("span", [(1, 3), (2, 2), (3, 4), (-1, 1)])
def test_phrases_that_do_not_nest_are_refused(span):
    with pytest.raises(InputError, match="does not nest"):
        binarise([Constituent("NP", 0, 2), Constituent("VP", *span)], ["A", "B", "C"])


def test_pruning_keeps_sisters_up_to_the_root_and_the_children_of_a_pp():
    words, tree, texts = read(NESTED)
    candidates = pruned_candidates(tree, words.index("hit"))
    assert [(texts[c.node], c.position) for c in candidates] == [
        ("it", RIGHT),
        ("with a stick", RIGHT),
        ("with", RIGHT),
        ("a stick", RIGHT),
        ("twice", RIGHT),
        ("the old man", LEFT),
        ("said", LEFT),
        (".", RIGHT),
        ("She", LEFT),
    ]
    assert [c.above for c in candidates] == [-1, -1, 1, 1, -1, -1, -1, -1, -1]


def test_pruning_stays_out_of_other_clauses():
    words, tree, texts = read(NESTED)
    found = [texts[c.node] for c in pruned_candidates(tree, words.index("said"))]
    assert found == ["the old man hit it with a stick twice", ".", "She"]


def test_sisters_are_those_from_before_binarising():
    _, tree, texts = read("(NP (A a) (B b) (C c) (D d) (E e))")
    assert [texts[c.node] for c in pruned_candidates(tree, 2)] == ["d", "e", "b", "a"]


@pytest.mark.parametrize("find", [all_candidates, pruned_candidates])
def test_the_top_node_is_the_smallest_that_holds_node_and_predicate(find):
    words, tree, _ = read(NESTED)
    spans = list(zip(tree.starts, tree.ends, strict=True))
    for predicate in range(len(words)):
        for node, top, position, _ in find(tree, predicate):
            start, end = spans[node]
            first, last = min(start, predicate), max(end, predicate + 1)
            holders = [(a, b) for a, b in spans if a <= first and last <= b]
            assert spans[top] == min(holders, key=lambda span: span[1] - span[0])
            assert position == (
                LEFT if end <= predicate else RIGHT if start > predicate else MIDDLE
            )


def test_without_pruning_every_node_is_a_candidate_under_its_parent():
    _, tree, _ = read(NESTED)
    root, *others = candidates = all_candidates(tree, 1)
    assert sorted(c.node for c in candidates) == list(range(len(tree.chains)))
    assert root.above == -1
    assert all(candidates[c.above].node == tree.parents[c.node] for c in others)


@pytest.mark.parametrize(
    ("phrase", "syntactic", "content"),
    [("the old man", "man", "man"), ("with a stick", "with", "stick")],
)
def test_heads(phrase, syntactic, content):
    words, tree, texts = read(NESTED)
    heads, node = find_heads(tree), texts.index(phrase)
    assert (words[heads.syntactic[node]], words[heads.content[node]]) == (syntactic, content)
