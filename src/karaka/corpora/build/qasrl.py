"""QA-SRL: people's wh-questions about each verb, as frames with questions and no roles."""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from karaka.corpora.files import read_lines
from karaka.corpora.propositions import treebank_word, word_span
from karaka.document import QUESTIONS, Argument, Document, Frame, Question
from karaka.errors import InputError

_QUESTION_WORDS: dict[str, Question] = {
    **{question: question for question in QUESTIONS},
    "how long": "when",
    "how much": "what",
}


class _Answer(NamedTuple):
    question: Question
    start: int
    end: int


def build_bank(path: Path) -> Iterator[Document]:
    """The QA-SRL Bank's JSON Lines, with one span for each valid question."""
    decoder = json.JSONDecoder()
    for number, line in enumerate(read_lines(path), 1):
        # The Bank's files lack a last newline, so joining two puts two sentences on one line.
        while line := line.strip():
            try:
                record, end = decoder.raw_decode(line)
                yield _bank_document(record)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                cause = f"not a QA-SRL Bank sentence ({error})"
                raise InputError.at(path, number, cause) from error
            line = line[end:]


def _bank_document(record: Mapping[str, Any]) -> Document:
    verbs = {verb["verbIndex"]: verb for verb in record["verbEntries"].values()}
    return _document(
        record["sentenceId"],
        record["sentenceTokens"],
        {index: _voted_answers(verb["questionLabels"]) for index, verb in verbs.items()},
        {index: verb["verbInflectedForms"]["stem"].lower() for index, verb in verbs.items()},
    )


def _voted_answers(labels: Mapping[str, Any]) -> list[_Answer]:
    """Each valid question's most chosen span, the best supported first."""
    ranked = []
    for label in labels.values():
        judgments = label["answerJudgments"]
        valid = [judgment for judgment in judgments if judgment["isValid"]]
        votes = Counter(tuple(span) for judgment in valid for span in judgment["spans"])
        # The Bank's own rule: all of three workers, or five of six, found the question valid.
        if votes and 6 * len(valid) >= 5 * len(judgments):
            span, count = votes.most_common(1)[0]
            ranked.append((count, _Answer(_QUESTION_WORDS[label["questionSlots"]["wh"]], *span)))
    return [answer for _, answer in sorted(ranked, key=lambda pair: -pair[0])]


def build_gold_standard(files: Mapping[str, bytes]) -> list[Document]:
    """The dev set of qasrl-gs. `columns["questions"]` holds every question with all its spans."""
    try:
        return list(_gold_documents(files))
    except (ValueError, LookupError, AttributeError, csv.Error) as error:
        raise InputError(f"the copy of qasrl-gs is damaged ({error!r})") from error


def _gold_documents(files: Mapping[str, bytes]) -> Iterator[Document]:
    questions: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in _csv_rows(files, "data/gold/"):
        ranges = row["answer_range"].split("~!~")
        questions[row["qasrl_id"]].append(
            {
                "predicate": int(row["verb_idx"]),
                "question": _QUESTION_WORDS[row["wh"].lower()],
                "spans": [[int(index) for index in span.split(":")] for span in ranges],
            }
        )
    for row in _csv_rows(files, "data/sentences/"):
        asked = questions[row["qasrl_id"]]
        if not asked:
            continue
        answers = defaultdict(list)
        for entry in asked:
            answers[entry["predicate"]].append(_Answer(entry["question"], *entry["spans"][0]))
        document = _document(row["qasrl_id"], row["tokens"].split(" "), answers, {})
        yield replace(document, columns={"questions": asked})


def _csv_rows(files: Mapping[str, bytes], folder: str) -> Iterator[Any]:
    for name, content in files.items():
        if name.startswith(folder):
            yield from csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))


def _document(
    id: str,
    tokens: Sequence[str],
    answers: Mapping[int, Iterable[_Answer]],
    lemmas: Mapping[int, str],
) -> Document:
    """Of answers that overlap each other the first stays; none may cover its verb."""
    document = Document.from_words([treebank_word(token) for token in tokens])
    (sentence,) = document.sentences
    frames = []
    for verb in sorted(answers):
        taken, arguments = {verb}, []
        for question, start, end in answers[verb]:
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                span = word_span(document.text, sentence, start, end)
                arguments.append(Argument(span.text, span.start, span.end, question=question))
        arguments.sort(key=lambda argument: argument.start)
        frames.append(
            Frame(sentence.words[verb], lemma=lemmas.get(verb), arguments=tuple(arguments))
        )
    sentence = replace(sentence, frames=tuple(frames))
    return replace(document, id=id, source=id.rsplit(":", 2)[0], sentences=(sentence,))
