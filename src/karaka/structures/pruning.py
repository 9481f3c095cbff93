"""Which nodes of a binary tree may be a predicate's arguments."""

from typing import NamedTuple

from karaka.structures.binary_trees import NO_NODE, BinaryTree

LEFT, MIDDLE, RIGHT = POSITIONS = range(3)


class Candidate(NamedTuple):
    node: int
    top: int
    """The nearest common ancestor of the node and the predicate."""
    position: int
    """MIDDLE for the predicate and its ancestors; else the side of it that the node is on."""
    above: int
    """The index of the smallest candidate that holds this one, or NO_NODE."""


def pruned_candidates(tree: BinaryTree, predicate: int) -> list[Candidate]:
    """Xue and Palmer (2004): the sisters of the predicate and its ancestors, and a PP's children.

    Sisters are those of the tree before binarising. On each side, the nearest come first.
    """
    candidates: list[Candidate] = []
    node = predicate
    while (top := tree.parents[node]) != NO_NODE:
        if tree.rights[top] == node:
            position, sisters = LEFT, [tree.lefts[top]]
        else:
            position, sisters = RIGHT, tree.unfold(tree.rights[top])
        for sister in sisters:
            index = len(candidates)
            candidates.append(Candidate(sister, top, position, NO_NODE))
            if "PP" in tree.chains[sister]:
                candidates += [Candidate(c, top, position, index) for c in tree.children(sister)]
        node = top
    return candidates


def all_candidates(tree: BinaryTree, predicate: int) -> list[Candidate]:
    """Every node, parents before their children."""
    candidates: list[Candidate] = []
    waiting = [(len(tree.chains) - 1, NO_NODE)]
    while waiting:
        node, above = waiting.pop()
        if tree.starts[node] <= predicate < tree.ends[node]:
            top, position = node, MIDDLE
        else:
            top, position = candidates[above].top, LEFT if tree.starts[node] < predicate else RIGHT
        if not tree.is_word(node):
            waiting += [(tree.rights[node], len(candidates)), (tree.lefts[node], len(candidates))]
        candidates.append(Candidate(node, top, position, above))
    return candidates
