import io

import pytest

from karaka.records import read_stream

TREEBANK = """\
*x* A notice *x*

( (S (NP-SBJ-1 (NNS Dogs))
     (VP (VBP bark) (NP (-NONE- *-1)))
     (. .)) )

(TOP (INTJ (UH Hi) (-RRB- -RRB-))) (ROOT (XX no) (XX tags))
"""
GOOD = "(S (NP (NNS Cats)) (VP (VBP purr)))\n"


def read(text, name="corpus.mrg"):
    return list(read_stream(io.BytesIO(text.encode()), name))


@pytest.mark.parametrize("text", [TREEBANK, "\ufeff" + TREEBANK.replace("\n", "\r\n")])
def test_each_tree_is_a_record(text):
    documents = read(text)
    assert [(d.id, d.line, d.text) for d in documents] == [
        ("1", 3, "Dogs bark ."),
        ("2", 7, "Hi )"),
        ("3", 7, "no tags"),
    ]
    first, _, untagged = (document.sentences[0] for document in documents)
    assert (first.tags, first.tree) == (
        ("NNS", "VBP", "."),
        (("S", 0, 3), ("NP", 0, 1), ("VP", 1, 2)),
    )
    assert untagged.tags is None


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        ("(S (NP (NNS Dogs))\n  (VP (VBP bark))\n", 2, "'(S' is never closed"),
        ("(S (NP (NNS Dogs))\n  (VP (VBP bark))))\n", 3, "closes a bracket that is not open"),
        ("(S (NP (NNS Dogs))\n\n  (VP bark loudly))\n", 4, "'bark' is not inside"),
    ],
)
def test_a_malformed_tree_names_its_line_and_spoils_no_other(bad, line, cause):
    before, broken, after = read(GOOD + bad + GOOD)
    assert before.text == after.text == "Cats purr" and after.error is None
    assert broken.line == line and cause in broken.error


@pytest.mark.parametrize("name", ["<stdin>", "parsed.txt"])
def test_trees_are_known_by_their_start(name):
    assert read(GOOD, name)[0].text == read(f"(TOP {GOOD[:-1]})", name)[0].text == "Cats purr"
    assert read("((HUGS)) (S)he left", name)[0].text == "((HUGS)) (S)he left"
