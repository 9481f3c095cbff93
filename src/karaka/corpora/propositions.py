"""Frames to and from labelled ranges of words, which is how PropBank's formats hold them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from karaka.corpora.files import Block
from karaka.corpora.kinds import predicate_kind
from karaka.document import Argument, Constituent, Document, Frame, Sentence, Span
from karaka.structures.brackets import spans_from_column, unescape_word

_PREDICATE_LABELS = ("V", "C-V")


class Proposition(NamedTuple):
    """A predicate's word index and its labelled ranges, V and C-V among them."""

    head: int
    lemma: str | None
    roleset: str | None
    spans: Sequence[Constituent]


def treebank_word(word: str) -> str:
    """A word of Penn Treebank text as people type it."""
    return '"' if word in ("``", "''") else unescape_word(word)


def read_role_columns(
    block: Block, columns: Sequence[Sequence[str]], heads: Sequence[int]
) -> list[tuple[Constituent, ...]]:
    """The ranges in each column, of which there must be one for each predicate."""
    if len(columns) != len(heads):
        raise block.fault(
            f"the sentence has {len(heads)} predicate(s) but {len(columns)} argument column(s)"
        )
    return [spans_from_column(column, block.source, block.line) for column in columns]


def labelled_document(
    words: Sequence[str],
    propositions: Iterable[Proposition],
    tags: tuple[str, ...] | None = None,
    tree: tuple[Constituent, ...] | None = None,
) -> Document:
    """A document of one sentence, whose words are joined by spaces."""
    document = Document.from_words(words)
    sentence = replace(document.sentences[0], tags=tags, tree=tree)
    frames = tuple(_frame(document.text, sentence, proposition) for proposition in propositions)
    return replace(document, sentences=(replace(sentence, frames=frames),))


def word_span(text: str, sentence: Sentence, start: int, end: int) -> Span:
    """The span of the words from `start` up to but excluding `end`."""
    first, last = sentence.words[start].start, sentence.words[end - 1].end
    return Span(text[first:last], first, last)


def _frame(text: str, sentence: Sentence, proposition: Proposition) -> Frame:
    head, lemma, roleset, spans = proposition
    arguments: list[Argument] = []
    particles: list[tuple[int, int]] = []
    covered = 0
    for label, start, end in sorted(spans, key=lambda span: (span.start, -span.end)):
        # MASC gives a few spans two labels. Arguments never overlap, so the outer one stays.
        if start < covered:
            continue
        covered = end
        if label not in _PREDICATE_LABELS:
            span = word_span(text, sentence, start, end)
            arguments.append(Argument(span.text, span.start, span.end, label))
        elif start <= head < end:
            particles += [(start, head), (head + 1, end)]
        else:
            particles.append((start, end))
    particle = _particle(particles, head)
    modals = [argument.text.lower() for argument in arguments if argument.role == "ARGM-MOD"]
    return Frame(
        sentence.words[head],
        predicate_kind(sentence, head, roleset, bool(arguments)),
        lemma,
        roleset,
        tuple(arguments),
        word_span(text, sentence, *particle) if particle else None,
        negated=any(argument.role == "ARGM-NEG" for argument in arguments),
        modal=modals[0] if modals else None,
    )


def _particle(ranges: Iterable[tuple[int, int]], head: int) -> tuple[int, int] | None:
    """A frame has room for one particle: the first run of words after the head, else before."""
    runs: list[tuple[int, int]] = []
    for start, end in ranges:
        if runs and runs[-1][1] == start:
            runs[-1] = (runs[-1][0], end)
        elif start < end:
            runs.append((start, end))
    return min(runs, key=lambda run: run[0] < head, default=None)


def to_propositions(sentence: Sentence) -> list[Proposition]:
    """The frames in word order, with their spans widened to whole words.

    Columns hold one frame a word and one role a word, so whatever would share a word with an
    earlier frame or span is left out, as are arguments with no role.
    """
    propositions: dict[int, Proposition] = {}
    for frame in sentence.frames:
        head, end = sentence.word_range(frame.predicate)
        if head >= end or head in propositions:
            continue
        spans = [Constituent("V", head, head + 1)]
        if frame.particle:
            start, end = sentence.word_range(frame.particle)
            if start == head + 1 or end == head:
                spans = [Constituent("V", min(head, start), max(head + 1, end))]
            else:
                _add_if_free(spans, Constituent("C-V", start, end))
        for argument in frame.arguments:
            if argument.role:
                _add_if_free(spans, Constituent(argument.role, *sentence.word_range(argument)))
        propositions[head] = Proposition(head, frame.lemma, frame.roleset, spans)
    return [propositions[head] for head in sorted(propositions)]


def _add_if_free(spans: list[Constituent], new: Constituent) -> None:
    if new.start < new.end and all(new.end <= old.start or old.end <= new.start for old in spans):
        spans.append(new)
