"""Right-branching binary trees that keep every span of the tree that they were made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from karaka.document import Constituent
from karaka.errors import InputError

NO_NODE = -1
ADDED = "@"  # begins the label of a node that binarising added


@dataclass(slots=True)
class BinaryTree:
    """Parallel lists over the nodes: word `i` is node `i`, and children precede their parents.

    A unary chain is one node, so no two nodes have the same span.
    """

    chains: list[tuple[str, ...]]
    """Each node's labels, outermost first. A word's end in its tag."""
    starts: list[int]
    ends: list[int]
    lefts: list[int]
    rights: list[int]
    parents: list[int]
    heights: list[int]

    def is_word(self, node: int) -> bool:
        return self.lefts[node] == NO_NODE

    def is_added(self, node: int) -> bool:
        return self.lefts[node] != NO_NODE and self.chains[node][0][:1] == ADDED

    def unfold(self, node: int) -> list[int]:
        """The original nodes that an added node stands for; any other stands for itself."""
        nodes = []
        while self.is_added(node):
            nodes.append(self.lefts[node])
            node = self.rights[node]
        return [*nodes, node]

    def children(self, node: int) -> list[int]:
        """A node's children before binarising."""
        return [] if self.is_word(node) else [self.lefts[node], *self.unfold(self.rights[node])]

    def _join(self, label: str, left: int, right: int) -> int:
        node = self.parents[left] = self.parents[right] = len(self.chains)
        self.chains.append((label,))
        self.starts.append(self.starts[left])
        self.ends.append(self.ends[right])
        self.lefts.append(left)
        self.rights.append(right)
        self.parents.append(NO_NODE)
        self.heights.append(max(self.heights[left], self.heights[right]) + 1)
        return node

    def _close(self, label: str, children: list[int]) -> int:
        node = children[-1]
        if len(children) == 1:
            self.chains[node] = (label, *self.chains[node])
            return node
        for child in children[-2:0:-1]:
            node = self._join(ADDED + label, child, node)
        return self._join(label, children[0], node)


def binarise(tree: Sequence[Constituent], tags: Sequence[str]) -> BinaryTree:
    """Keep each phrase's first child, and put the others under a new right child, repeatedly.

    Phrases and words that have no common parent get one, labelled TOP.
    """
    count = len(tags)
    binary = BinaryTree(
        chains=[(tag,) for tag in tags],
        starts=list(range(count)),
        ends=list(range(1, count + 1)),
        lefts=[NO_NODE] * count,
        rights=[NO_NODE] * count,
        parents=[NO_NODE] * count,
        heights=[0] * count,
    )
    waiting = sorted(tree, key=lambda phrase: (phrase.start, -phrase.end))[::-1]
    roots: list[int] = []
    unclosed = [("TOP", count, roots)]
    for word in range(count + 1):
        while len(unclosed) > 1 and unclosed[-1][1] == word:
            label, _, children = unclosed.pop()
            unclosed[-1][2].append(binary._close(label, children))
        while waiting and (waiting[-1].start <= word or word == count):
            label, start, end = waiting.pop()
            if not 0 <= start < end <= unclosed[-1][1]:
                raise InputError(f"{label} over words {start} to {end} does not nest in the tree")
            unclosed.append((label.lstrip(ADDED), end, []))
        if word < count:
            unclosed[-1][2].append(word)
    if len(roots) > 1:
        binary._close("TOP", roots)
    return binary
