"""Sampling posts and dealing them into parts, so that no passage is in two."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from random import Random

import numpy as np

from karaka.document import Document
from karaka.errors import InputError
from karaka.text.copies import fingerprint, passages


@dataclass(frozen=True, kw_only=True)
class Split:
    """How many posts to take, and the shares of them that are held out."""

    size: int | None = None
    dev: float = 0.1
    test: float = 0.1
    by_author: bool = False
    """Whether all of an author's posts go to one part."""
    seed: int = 1

    def __post_init__(self) -> None:
        if not (self.dev >= 0 and self.test >= 0 and self.dev + self.test <= 1):
            raise InputError("the dev and test shares must be 0 or more, and together at most 1")
        if self.size is not None and self.size < 1:
            raise InputError(f"the size must be 1 or more, not {self.size}")

    def sample(self, posts: Iterable[Document]) -> list[Document]:
        """Up to `size` posts, in a seeded random order. Only that many are held in memory."""

        def draw(post: Document) -> int:
            return fingerprint([f"{self.seed} ", post.text])

        return nsmallest(self.size, posts, key=draw) if self.size else sorted(posts, key=draw)

    def deal(self, posts: Sequence[Document]) -> dict[str, list[Document]]:
        """The posts of train, dev and test, in their given order. A share of 0 has no part."""
        if self.by_author and not any(post.author for post in posts):
            raise InputError("cannot split by author: the posts have no author column")
        shares = {"train": round(1 - self.dev - self.test, 9), "dev": self.dev, "test": self.test}
        parts: dict[str, list[int]] = {name: [] for name, share in shares.items() if share}
        groups = _groups(posts, self.by_author)
        if len(groups) < len(parts):
            raise InputError(
                f"cannot fill {', '.join(parts)} from {len(groups)} unrelated post(s): "
                "give more posts, or set --dev or --test to 0"
            )
        Random(self.seed).shuffle(groups)
        # Large groups go first, while every part has room, and small ones then even the shares out.
        groups.sort(key=len, reverse=True)
        for left, group in zip(range(len(groups), 0, -1), groups, strict=True):
            empty = [name for name in parts if not parts[name]]
            name = min(
                empty if len(empty) == left else parts,
                key=lambda name: (len(parts[name]) + len(group)) / shares[name],
            )
            parts[name] += group
        return {name: [posts[index] for index in sorted(part)] for name, part in parts.items()}


def _groups(posts: Sequence[Document], by_author: bool) -> list[list[int]]:
    """The indices of the posts that shared passages join, directly or through other posts."""
    # Arrays, since a dictionary of a million posts' passages would take gigabytes.
    keys, owners = array("Q"), array("I")
    for index, post in enumerate(posts):
        keys.extend(passages(post.text))
        if by_author and post.author:
            keys.append(fingerprint(["@", post.author.casefold()]))
        owners.extend([index] * (len(keys) - len(owners)))
    order = np.argsort(keys, kind="stable")
    sorted_keys, sorted_owners = np.asarray(keys)[order], np.asarray(owners)[order]
    parents = list(range(len(posts)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for at in np.flatnonzero(sorted_keys[1:] == sorted_keys[:-1]):
        parents[root(int(sorted_owners[at + 1]))] = root(int(sorted_owners[at]))
    groups = defaultdict(list)
    for index in range(len(posts)):
        groups[root(index)].append(index)
    return list(groups.values())
