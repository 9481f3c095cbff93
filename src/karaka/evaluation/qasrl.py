"""Labelled F1 against QA-SRL's questions, each of which has several acceptable spans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from karaka.document import Document
from karaka.evaluation.counts import Score, add_up
from karaka.evaluation.gold import genre, head_of, qasrl_questions
from karaka.evaluation.pairing import pair_documents
from karaka.evaluation.questions import QuestionScores, answers_of

WordRange = Sequence[int]

# In QA-SRL, who and what mark animacy and not the doer.
_PARTICIPANT = "who/what"
_CLASSES = {"who": _PARTICIPANT, "what": _PARTICIPANT, "how much": _PARTICIPANT, "how long": "when"}


def score_qasrl(gold: Sequence[Document], predicted: Sequence[Document]) -> QuestionScores:
    """An answer is right if it has a gold question's word and overlaps one of its spans by half.

    Overlap is intersection over union, in words. Each gold question is matched at most once.
    """
    scores = [
        (genre(wanted), question, score)
        for wanted, found in pair_documents(gold, predicted)
        for question, score in _score_sentence(wanted, found)
    ]
    return QuestionScores(
        by_label=add_up((question, score) for _, question, score in scores),
        by_source=add_up((source, score) for source, _, score in scores),
    )


def _score_sentence(gold: Document, predicted: Document) -> Iterator[tuple[str, Score]]:
    if not gold.sentences:
        return
    sentence = gold.sentences[0]
    questions: defaultdict[tuple[int, str], list[Sequence[WordRange]]] = defaultdict(list)
    for question in qasrl_questions(gold):
        questions[question["predicate"], _class(question["question"])].append(question["spans"])
    given = {predicate for predicate, _ in questions} | set(sentence.predicates or ())

    answers: defaultdict[tuple[int, str], list[WordRange]] = defaultdict(list)
    for frame in predicted.frames:
        predicate = head_of(sentence, frame)
        if predicate in given:
            for answer in answers_of(frame):
                answers[predicate, _class(str(answer.question))].append(sentence.word_range(answer))

    for key in questions.keys() | answers.keys():
        correct = _most_matches(questions[key], answers[key])
        yield key[1], Score.of_totals(correct, len(questions[key]), len(answers[key]))


def _class(question: str) -> str:
    return _CLASSES.get(question, question)


def _most_matches(questions: Sequence[Sequence[WordRange]], answers: Sequence[WordRange]) -> int:
    """The size of a maximum matching, so that the score does not depend on the file's order."""
    answer_to: dict[int, WordRange] = {}

    def place(answer: WordRange, tried: set[int]) -> bool:
        for index, spans in enumerate(questions):
            if index not in tried and any(_overlap_by_half(answer, span) for span in spans):
                tried.add(index)
                if index not in answer_to or place(answer_to[index], tried):
                    answer_to[index] = answer
                    return True
        return False

    return sum(place(answer, set()) for answer in answers)


def _overlap_by_half(one: WordRange, other: WordRange) -> bool:
    intersection = min(one[1], other[1]) - max(one[0], other[0])
    union = max(one[1], other[1]) - min(one[0], other[0])
    return 2 * intersection >= union
