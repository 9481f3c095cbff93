"""From a row's sampled events to what a reader sees: its label, wordings and examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import cast

from karaka.document import Argument, Frame, Question, Span
from karaka.records import bare_answer
from karaka.report.ledger import Sample
from karaka.report.mentions import Mark
from karaka.report.spellings import Spellings
from karaka.report.tables import STATEMENTS, Example, Illustration, Row

_EXAMPLES, _WORDINGS, _STATEMENTS = 4, 6, 3
_MAX_WORDING_CHARACTERS = 60
_MAX_SHARED_WORDS = 0.5


def illustrate(row: Row, samples: list[Sample], spellings: Spellings) -> Illustration:
    samples = sorted(samples, key=lambda sample: -sample.clarity)
    labels = [statement_label(sample, spellings) for sample in samples]
    statements: list[str] = []
    if row.table in STATEMENTS:
        label = Counter(labels).most_common(1)[0][0]
        typicality = [float(own == label) for own in labels]
    else:
        label = spellings.restore(row.parts[0])
        by_key: dict[str, Counter[str]] = defaultdict(Counter)
        for sample, own in zip(samples, labels, strict=True):
            if own:
                by_key[sample.first_key][own] += 1
        usual = sorted(by_key.values(), key=Counter.total, reverse=True)[:_STATEMENTS]
        statements = [forms.most_common(1)[0][0] for forms in usual]
        typicality = [min(by_key[sample.first_key].total(), 5) / 5 for sample in samples]
    ranked = sorted(zip(typicality, samples, strict=True), key=lambda p: -p[0] / 2 - p[1].clarity)
    examples = _varied([sample for _, sample in ranked])
    return Illustration(label, _wordings(row, samples), statements, list(map(example, examples)))


def _text(sample: Sample, start: int, end: int) -> str:
    return sample.text[max(0, start - sample.offset) : max(0, end - sample.offset)]


def _marks_of(parts: Iterable[str], sample: Sample) -> list[Mark]:
    """The verb and the answers that a row counts, in text order."""
    marks = [mark for mark in sample.marks if mark[2] == "verb"]
    answers = sorted(sample.marks, key=lambda mark: mark[2] == "where")
    for part in parts:
        marks += [mark for mark in answers if part and mark[3] == part and mark not in marks][:1]
    return sorted(marks)


def statement_label(sample: Sample, spellings: Spellings) -> str:
    """The event's statement in the post's own order and tense: "tunnel reopened by crews"."""
    table, *parts = sample.first_key.split("\t")
    if table not in STATEMENTS:
        return ""
    action = parts.pop(-2)
    words = []
    # With copulas counted, the action holds the complement: "be safe".
    marks = _marks_of([*parts, action.partition(" ")[2]], sample)
    if not parts[-1]:
        marks += [mark for mark in sample.marks if mark[2] == "what" and not mark[3]][:1]
    for start, end, question, folded in sorted(marks):
        text = _text(sample, start, end)
        if question == "verb":
            words.append(text.lower() or folded)
        elif not folded:
            words.append("…")  # a pronoun or a clause
        else:
            preposition = text.removesuffix(bare_answer(text)).lower()
            is_quantity = text.lower().startswith(("at least", "about", "over", "up to", "as many"))
            words.append(("" if is_quantity else preposition) + spellings.restore(folded))
    return " ".join(words)


def _wordings(row: Row, samples: list[Sample]) -> list[str]:
    forms: dict[str, list[str]] = defaultdict(list)
    for sample in samples:
        marks = _marks_of(row.parts, sample)
        if row.table not in STATEMENTS:
            marks = [mark for mark in sample.marks if mark[3] == row.parts[0]][:1]
        wording = " ".join(_text(sample, marks[0][0], marks[-1][1]).split())
        if 0 < len(wording) <= _MAX_WORDING_CHARACTERS:
            forms[wording.lower()].append(wording)
    return [max(same) for same in sorted(forms.values(), key=len, reverse=True)[:_WORDINGS]]


def _varied(samples: list[Sample]) -> list[Sample]:
    """The first few, putting off any that is much like one already chosen."""
    chosen: list[tuple[Sample, set[str]]] = []
    similar: dict[str, Sample] = {}
    for sample in samples:
        words = set(sample.text.lower().split())
        if any(len(words & other) > _MAX_SHARED_WORDS * len(words) for _, other in chosen):
            similar.setdefault(sample.id, sample)
        else:
            chosen.append((sample, words))
            if len(chosen) == _EXAMPLES:
                break
    for sample, _ in chosen:
        similar.pop(sample.id, None)
    return [*(sample for sample, _ in chosen), *similar.values()][:_EXAMPLES]


def example(sample: Sample) -> Example:
    verbs, arguments = [], []
    for start, end, question, _ in sample.marks:
        text, at = _text(sample, start, end), max(0, start - sample.offset)
        if question == "verb":
            verbs.append(Span(text, at, at + len(text)))
        elif text:
            arguments.append(Argument(text, at, at + len(text), None, cast(Question, question)))
    frame = Frame(verbs.pop(), arguments=tuple(arguments), particle=next(iter(verbs), None))
    return Example(sample.id, sample.source, sample.date, sample.text, frame)
