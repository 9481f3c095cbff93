from karaka.models.attention_rows import UNKNOWN, Vocabulary
from karaka.structures.bio import tag_names
from karaka.training.attention.targets import RowTagger, target_arrays
from karaka.training.examples import NOTHING, Example, PredicateTarget, SpanTarget

WORDS = ["Cook", "attempts", "to", "unify", "his", "staff"]
QUESTIONS = {"questions": ["who", "what", "why"]}
NAMES = tag_names(QUESTIONS["questions"])


def span(start, end, questions, role="ARG1", probability=1.0):
    belief = questions if isinstance(questions, dict) else dict.fromkeys(questions.split(), 1.0)
    return SpanTarget(start, end, probability, {role: 1.0}, belief)


def predicate(index, *spans, covers="arguments"):
    return PredicateTarget(index, None, None, list(spans), covers)


def tagged(*predicates, labels=QUESTIONS, window=100):
    example = Example(WORDS, [None] * 6, [{}] * 6, list(predicates))
    return list(RowTagger(Vocabulary(["cook"]), labels, window)(example))


def spelled(rows, names=NAMES):
    return [" ".join(names[tag] for tag in row.tags) for row in rows]


def test_a_sentence_is_repeated_for_each_predicate():
    rows = tagged(
        predicate(1, span(0, 1, "who"), span(2, 6, "what")),
        predicate(3, span(0, 1, "who"), span(2, 3, NOTHING), span(4, 6, "what")),
    )
    assert spelled(rows) == ["B-who V B-what I-what I-what I-what", "B-who O O V B-what I-what"]
    assert [row.row.predicate for row in rows] == [1, 3]


def test_roles_come_only_from_predicates_that_list_their_arguments():
    rows = tagged(
        predicate(1, span(0, 1, "who"), covers="answers"),
        predicate(3, span(0, 1, "who", "ARG0"), span(4, 6, "what")),
        labels={"roles": ["ARG0", "ARG1"]},
    )
    assert spelled(rows, tag_names(["ARG0", "ARG1"])) == ["B-ARG0 O O V B-ARG1 I-ARG1"]


def test_auxiliaries_and_light_verbs_teach_no_questions():
    light = predicate(3, span(5, 6, "what", "ARGM-PRR"))
    assert tagged(predicate(1, covers="nothing"), light) == []


def test_any_of_a_spans_possible_questions_is_right():
    rows = tagged(predicate(1, span(2, 6, f"what why {NOTHING}")))
    _, [right] = target_arrays(rows, len(NAMES))
    assert {NAMES[tag] for tag in right[2].nonzero()[0]} == {"B-what", "B-why", "O"}
    assert right.sum(1).tolist() == [1, 1, 3, 1, 1, 1]


def test_a_teachers_likeliest_spans_and_labels_are_taken():
    spans = [
        span(0, 1, "who", probability=0.1),
        span(2, 4, "what", probability=0.4),
        span(2, 6, {"what": 0.3, "why": 0.7}, probability=0.6),
    ]
    assert spelled(tagged(predicate(1, *spans))) == ["O V B-why I-why I-why I-why"]


def test_a_window_cuts_the_spans_at_its_edges():
    rows = tagged(predicate(3, span(0, 3, "who"), span(4, 6, "what")), window=3)
    assert spelled(rows) == ["B-who V B-what"]
    assert rows[0].row.offset == 2


def test_capitals_and_hashtags_share_a_words_vector_but_not_its_shape():
    [row] = Vocabulary(["cook"]).rows(["cook", "COOK", "#Cook", "chef"], [0], 100)
    assert [ids.word for ids in row.words] == [1, 1, 1, UNKNOWN]
    assert len({ids.shape for ids in row.words}) == 3
