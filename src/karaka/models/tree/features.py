"""Shallow features of words, predicates and candidate arguments, as rows of strings."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.models.lexicon import word_form
from karaka.models.protocol import Proposition
from karaka.structures.binary_trees import ADDED, NO_NODE, binarise
from karaka.structures.heads import Heads, find_heads
from karaka.structures.pruning import Candidate

Row = tuple[str, ...]

COLUMNS = {
    "word": ("form", "tag", "ending", "place"),
    "predicate": ("lemma", "roleset", "function tags", "voice", "subcategorisation"),
    "candidate": (
        "labels", "head tags", "left sister", "right sister", "parent", "path", "clause path",
        "rank", "distance", "nouns between", "frame", "lemma and phrase",
    ),
}  # fmt: skip
# How many other nodes' vectors the network reads beside a word, and beside a candidate.
WORD_NEIGHBOURS, CANDIDATE_WORDS = 4, 4

_PATH_STEPS, _FRAME_SISTERS = 7, 6
_BUCKETS = "0123455666777777888888888"
_PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
_BE = ("be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re")
_AUX_FORMS = {
    "VBZ": ("is", "has", "does", "'s"),
    "VBD": ("was", "were", "had", "did", "'d"),
    "VBN": ("been", "done"),
    "VB": ("be",),
}
_AUXILIARIES = {
    **dict.fromkeys(_BE, "be"),
    **dict.fromkeys(("get", "gets", "got", "gotten", "getting"), "get"),
    **dict.fromkeys(("have", "has", "had", "having", "'ve", "'d"), "have"),
    "'s": "'s",
    "to": "to",
}
_form = lru_cache(maxsize=50_000)(word_form)


class Family(NamedTuple):
    """Each node's parent and nearest sisters before binarising, or NO_NODE."""

    parents: list[int]
    before: list[int]
    after: list[int]


def _treebank_tag(tag: str, form: str) -> str:
    """Charniak's parser, whose trees CoNLL-2005 holds, has two tags for all of be, do and have."""
    if tag == "AUX":
        return next((verb for verb, forms in _AUX_FORMS.items() if form in forms), "VBP")
    return "VBG" if tag == "AUXG" else tag


class Parse:
    """A sentence with its binary tree."""

    def __init__(
        self, words: Sequence[str], tags: Sequence[str], tree: Sequence[Constituent]
    ) -> None:
        if len(tags) != len(words):
            raise InputError(f"a sentence has {len(words)} words but {len(tags)} tags")
        self.words = words
        self.forms = [_form(word) for word in words]
        self.tags = list(map(_treebank_tag, tags, self.forms))
        self.tree = binarise(tree, self.tags)
        # The last entry is what NO_NODE indexes.
        self.labels = [*(chain[0] for chain in self.tree.chains), ""]

    @cached_property
    def heads(self) -> Heads:
        return find_heads(self.tree)

    @cached_property
    def family(self) -> Family:
        tree = self.tree
        family = Family(*([NO_NODE] * len(self.labels) for _ in Family._fields))
        for node in range(len(self.words), len(tree.chains)):
            if not tree.is_added(node):
                previous = NO_NODE
                for child in tree.children(node):
                    family.parents[child], family.before[child] = node, previous
                    family.after[previous], previous = child, child
        family.after[NO_NODE] = NO_NODE
        return family

    def word_rows(self) -> list[Row]:
        labels, (parents, _, after) = self.labels, self.family
        return [
            (
                form,
                tag,
                form[-3:] if word.islower() else "Aa" if word[:1].isupper() else "0",
                f"{labels[i][:2]} {labels[parents[i]]} {labels[after[i]]}",
            )
            for i, (word, form, tag) in enumerate(
                zip(self.words, self.forms, self.tags, strict=True)
            )
        ]

    def word_neighbours(self) -> list[tuple[int, ...]]:
        """For each word: its parent, the word before, its right sister and that one's head."""
        (parents, _, after), content = self.family, self.heads.content
        neighbours: list[tuple[int, ...]] = []
        for word in range(len(self.words)):
            parent = word if parents[word] == NO_NODE else parents[word]
            sister = word if after[word] == NO_NODE else after[word]
            neighbours.append((parent, max(word - 1, 0), sister, content[sister]))
        return neighbours

    def predicate_row(self, predicate: Proposition, function_tags: str) -> Row:
        word = predicate.predicate
        return (
            predicate.lemma or "",
            predicate.roleset or "",
            function_tags,
            f"{predicate.kind} {self.tags[word]} {self._auxiliary(word)}",
            " ".join([self.labels[self.family.parents[word]], *self._complements(word).values()]),
        )

    def candidate_words(self, candidates: Sequence[Candidate]) -> list[tuple[int, ...]]:
        """For each candidate: its two heads, its first word, and the head of what it hangs on."""
        (syntactic, content), starts = self.heads, self.tree.starts
        parents = self.family.parents
        return [
            (syntactic[node], content[node], starts[node], content[parents[node]])
            for node, *_ in candidates
        ]

    def candidate_rows(
        self, predicate: Proposition, candidates: Sequence[Candidate]
    ) -> Iterator[Row]:
        tree, labels, tags, word = self.tree, self.labels, self.tags, predicate.predicate
        (syntactic, content), (parents, before, after) = self.heads, self.family
        paths, complements = self._paths(word), self._complements(word)
        is_passive = tags[word] == "VBN" and self._auxiliary(word) != "have"
        voice = "passive" if is_passive else predicate.kind
        ranks, nouns = [0, 0, 0], [0, 0, 0]
        for node, top, side, above in candidates:
            label, head = labels[node], syntactic[node]
            start, end = tree.starts[node], tree.ends[node]
            path, clause_path = paths[top]
            phrase = f"{side}{label}" if above == NO_NODE else f"{side}/{label}"
            marker = self.forms[head] if label in ("PP", "SBAR", "PRT") else ""
            frame = phrase
            if node in complements:
                frame = " ".join(
                    f"[{name}]" if other == node else name for other, name in complements.items()
                )
            yield (
                " ".join(tree.chains[node]),
                f"{tags[head]} {tags[content[node]]}",
                labels[before[node]],
                labels[after[node]],
                f"{labels[parents[node]]} {labels[parents[parents[node]]]}",
                f"{path} {phrase}",
                f"{clause_path} {side}",
                f"{side} {min(ranks[side], 6)}",
                _bucket(max(start - word, word + 1 - end, 0)) + _bucket(end - start),
                f"{phrase} {min(nouns[side], 2)} {voice}",
                frame,
                f"{predicate.lemma} {phrase} {marker}",
            )
            if above == NO_NODE and label not in _PUNCTUATION:
                ranks[side] += 1
                nouns[side] += label == "NP"

    def _auxiliary(self, word: int) -> str:
        """The auxiliary that governs a verb, looking through coordinated verb phrases."""
        parents, before, _ = self.family
        node = word
        for _ in range(_PATH_STEPS):
            sister = before[node]
            for _ in range(_FRAME_SISTERS):
                if sister == NO_NODE:
                    break
                if sister < len(self.forms) and self.forms[sister] in _AUXILIARIES:
                    return _AUXILIARIES[self.forms[sister]]
                sister = before[sister]
            if self.tree.chains[node][0] not in ("VP", self.tags[word]) or parents[node] == NO_NODE:
                break
            node = parents[node]
        return ""

    def _complements(self, word: int) -> dict[int, str]:
        """The labels of the first sisters after a word, by node."""
        after, complements = self.family.after, dict[int, str]()
        node = after[word]
        while node != NO_NODE and len(complements) < _FRAME_SISTERS:
            if self.labels[node] not in _PUNCTUATION:
                complements[node] = self.labels[node]
            node = after[node]
        return complements

    def _paths(self, word: int) -> dict[int, tuple[str, str]]:
        """For the word and each ancestor, the labels on the way up: all, and without repeats."""
        tree = self.tree
        full: list[str] = []
        brief: list[str] = []
        paths, node, is_new_phrase = {word: ("", "")}, word, True
        steps = tree.chains[word][-2::-1]
        while (node := tree.parents[node]) != NO_NODE:
            if is_new_phrase:
                for label in (*steps, tree.chains[node][-1].removeprefix(ADDED)):
                    full.append(label)
                    if brief[-1:] != [label]:
                        brief.append(label)
                path = _shortened(full), _shortened(brief)
            paths[node] = path
            is_new_phrase, steps = not tree.is_added(node), tree.chains[node][-2::-1]
        return paths


def _shortened(labels: list[str]) -> str:
    return " ".join(labels) if len(labels) <= _PATH_STEPS else f"... {labels[-1]}"


def _bucket(count: int) -> str:
    return _BUCKETS[count] if count < len(_BUCKETS) else "9"
