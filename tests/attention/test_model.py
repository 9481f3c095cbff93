"""From the network's tags to frames, with stand-ins for the network and the predicate finder."""

import numpy as np
import pytest

from karaka.labeler import Labeler
from karaka.models.attention import AttentionModel, Tagged
from karaka.models.attention_rows import Vocabulary
from karaka.models.protocol import Labelled, Prediction, Proposition
from karaka.structures.bio import OUTSIDE, PREDICATE, begin

QUESTIONS = {"questions": ["who", "what"]}


class FindsGive:
    def predict(self, sentences, mapper, *, trees=False):
        return [Prediction(list(self.propositions(sentence)), None) for sentence in sentences]

    def propositions(self, sentence):
        words = [word.text for word in sentence.words]
        roles = {"will": "ARGM-MOD", "not": "ARGM-NEG", "up": "C-V", "today": "ARGM-TMP"}
        found = [Labelled(i, i + 1, roles[w], None, 0.5) for i, w in enumerate(words) if w in roles]
        for index, word in enumerate(words):
            if word == "will":
                yield Proposition(index, "auxiliary", "will", None, [])
            if word == "give":
                yield Proposition(index, "verb", "give", "give.01", found)


def tag_known_words(rows):
    """Tags `big` as B-who and `dogs` as I-who, each with probability 0.8."""
    results = []
    for row in rows:
        tags = [[OUTSIDE, begin(0), begin(0) + 1][ids.word] for ids in row.words]
        tags[row.predicate] = PREDICATE
        results.append(Tagged(tags, 0.04 + 0.76 * np.eye(6)[tags], None))
    return results


def labeler(labels=QUESTIONS, window=100):
    vocabulary = Vocabulary(["big", "dogs"])
    return Labeler(AttentionModel(FindsGive(), vocabulary, labels, window, tag_known_words))


def test_an_answer_has_a_question_no_role_and_the_probability_of_its_tags():
    [frame] = labeler()("big dogs give today").frames
    [answer] = frame.arguments
    assert (answer.text, answer.question, answer.role) == ("big dogs", "who", None)
    assert answer.score == pytest.approx(0.8 * 0.8 * (1 - 0.04), abs=1e-3)
    assert (frame.lemma, frame.roleset) == ("give", "give.01")


def test_a_role_model_gives_roles_and_no_questions():
    [frame] = labeler({"roles": ["ARG0", "ARG1"]})("big dogs give today").frames
    assert [(a.text, a.role, a.question) for a in frame.arguments] == [("big dogs", "ARG0", None)]


def test_negation_modal_and_particle_come_from_the_predicate_finder():
    auxiliary, frame = labeler()("big dogs will not give up").frames
    assert auxiliary.arguments == ()
    assert (frame.negated, frame.modal, frame.particle.text) == (True, "will", "up")
    assert [answer.text for answer in frame.who] == ["big dogs"]


def test_each_predicate_of_a_long_sentence_gets_its_own_window():
    words = (["big", "dogs", "give"] + ["la"] * 20) * 200
    frames = labeler(window=10).label_words(words).frames
    assert len(frames) == 200
    for frame in frames:
        assert [(a.text, a.end + 1) for a in frame.arguments] == [
            ("big dogs", frame.predicate.start)
        ]


def test_texts_without_predicates_have_no_frames():
    assert [doc.frames for doc in labeler().pipe(["", "big dogs"])] == [(), ()]
