"""The head word of each phrase, by rules in the manner of Collins (1999)."""

from typing import NamedTuple

from karaka.structures.binary_trees import BinaryTree


class _Rule(NamedTuple):
    from_right: bool
    ranks: dict[str, int]


def _rule(preferences: str, *, from_right: bool = False) -> _Rule:
    """Labels in order of preference; those joined by '/' are equally good."""
    groups = enumerate(preferences.split())
    return _Rule(from_right, {label: rank for rank, group in groups for label in group.split("/")})


_VERBS = "VB/VBD/VBG/VBN/VBP/VBZ/AUX/AUXG"
_NOUN = _rule("NN/NNS/NNP/NNPS/NX/PRP NML CD/QP/$ JJ/JJR/JJS/ADJP/VBG DT/WP/WDT", from_right=True)
_CLAUSE = _rule(f"VP {_VERBS}/MD S/SQ/SINV/SBARQ ADJP NP/PP/SBAR")
_PREPOSITION = _rule("IN/TO VBG/VBN/RP PP")
_RULES = {
    **dict.fromkeys(["NP", "NML", "NX", "NAC", "WHNP", "QP"], _NOUN),
    **dict.fromkeys(["PP", "WHPP"], _PREPOSITION),
    "VP": _rule(f"{_VERBS}/MD/TO VP ADJP NP"),
    "SBAR": _rule("WHNP/WHPP/WHADVP/WHADJP IN/DT S/SQ/SINV/SBAR"),
    "ADJP": _rule("JJ/JJR/JJS/VBN/VBG ADJP NN/NNS RB"),
    "ADVP": _rule("RB/RBR/RBS ADVP IN/JJ/JJR", from_right=True),
}
# Where these phrases hold one of these children, it carries the meaning.
_CONTENT = {
    "PP": {"NP", "S", "SBAR", "PP", "ADJP", "ADVP"},
    "WHPP": {"WHNP"},
    "SBAR": {"S", "SQ", "SINV"},
    "VP": {"VP"},
}
_UNRANKED = 99


class Heads(NamedTuple):
    """Word indices, for each node."""

    syntactic: list[int]
    """`with` in "with a stick", `has` in "has gone"."""
    content: list[int]
    """`stick` and `gone`."""


def find_heads(tree: BinaryTree) -> Heads:
    chains = tree.chains
    syntactic, content = tree.starts.copy(), tree.starts.copy()
    for node, chain in enumerate(chains):
        if tree.is_word(node):
            continue
        if tree.is_added(node):
            syntactic[node], content[node] = syntactic[tree.lefts[node]], content[tree.lefts[node]]
            continue
        children = tree.children(node)
        labels = [chains[child][0] for child in children]
        rule = _RULES.get(chain[-1], _CLAUSE)
        ranks = [rule.ranks.get(label, _UNRANKED) for label in labels]
        if rule is _NOUN and labels[0] == "NP" and min(ranks) > 0:
            head = children[0]
        elif rule.from_right:
            head = children[-1 - ranks[::-1].index(min(ranks))]
        else:
            head = children[ranks.index(min(ranks))]
        meaningful = _CONTENT.get(chain[-1], ())
        carrier = next((child for child in children if chains[child][0] in meaningful), head)
        syntactic[node], content[node] = syntactic[head], content[carrier]
    return Heads(syntactic, content)
