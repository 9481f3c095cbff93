from operator import attrgetter

from karaka.evaluation.accuracy import word_accuracy
from karaka.evaluation.pairing import pair_frames

TEXT = "Ann sold the old boat"
GOLD = (1, [("who", 0, 1), ("what", 2, 5)])


def accuracy(gold, predicted):
    return word_accuracy(pair_frames([gold], [predicted]), attrgetter("question"))


def test_a_word_is_right_if_its_label_is(labelled):
    predicted = labelled(TEXT, (1, [("what", 0, 1), ("what", 2, 3), ("what", 3, 4)]))
    assert accuracy(labelled(TEXT, GOLD), predicted) == 60


def test_a_missed_predicate_labels_no_word(labelled):
    assert accuracy(labelled(TEXT, GOLD), labelled(TEXT, (3, [("who", 0, 1)]))) == 20
