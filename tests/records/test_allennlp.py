from dataclasses import replace

from karaka.document import Argument, Document, Frame
from karaka.records import WriteOptions
from karaka.records.allennlp import MAX_WORDS, allennlp_data, as_one_sentence, describe, prediction


def labelled(words, *frames, predicates=None):
    """A document from frames of the form (predicate, kind, [(role, first word, last word)])."""
    doc = Document.from_words(words, predicates)
    spans = doc.sentences[0].words

    def argument(role, first, last):
        start, end = spans[first].start, spans[last].end
        return Argument(doc.text[start:end], start, end, role)

    built = tuple(
        Frame(spans[index], kind, arguments=tuple(argument(*item) for item in arguments))
        for index, kind, arguments in frames
    )
    return replace(doc, sentences=(replace(doc.sentences[0], frames=built),))


def test_output_has_exactly_allennlps_shape():
    doc = labelled(["Dogs", "bark", "."], (1, "verb", [("ARG0", 0, 0)]))
    assert allennlp_data(doc, WriteOptions()) == {
        "verbs": [
            {
                "verb": "bark",
                "description": "[ARG0: Dogs] [V: bark] .",
                "tags": ["B-ARG0", "B-V", "O"],
            }
        ],
        "words": ["Dogs", "bark", "."],
    }


def test_verbs_and_auxiliaries_get_entries_but_nouns_and_adjectives_do_not():
    doc = labelled(
        ["The", "tired", "crew", "may", "take", "a", "walk", "soon"],
        (1, "adjective", [("ARG1", 2, 2)]),
        (3, "auxiliary", []),
        (4, "verb", [("ARG0", 0, 2), ("ARGM-MOD", 3, 3), ("ARGM-PRR", 6, 6), (None, 7, 7)]),
        (6, "noun", [("ARGM-TMP", 7, 7)]),
    )
    assert [verb["description"] for verb in prediction(doc)["verbs"]] == [
        "The tired crew [V: may] take a walk soon",
        "[ARG0: The tired crew] [ARGM-MOD: may] [V: take] a [ARGM-PRR: walk] soon",
    ]


def test_a_given_predicate_gets_an_entry_whatever_its_kind():
    doc = labelled(["her", "walk"], (1, "noun", [("ARG0", 0, 0)]), predicates=[1])
    assert prediction(doc)["verbs"][0]["tags"] == ["B-ARG0", "B-V"]


def test_empty_words_keep_their_own_tags():
    doc = labelled(["", "Dogs", "", "bark", ""], (3, "verb", [("ARG0", 0, 2), ("ARGM-MNR", 4, 4)]))
    tags = ["B-ARG0", "I-ARG0", "I-ARG0", "B-V", "B-ARGM-MNR"]
    assert prediction(doc)["verbs"][0]["tags"] == tags


def test_neighbouring_spans_of_one_role_stay_apart():
    tags = ["B-ARGM-TMP", "B-ARGM-TMP", "I-ARGM-TMP"]
    assert describe(["today", "at", "six"], tags) == "[ARGM-TMP: today] [ARGM-TMP: at six]"
    assert describe([], []) == ""


def test_a_text_becomes_one_sentence_without_white_space():
    (sentence,) = as_one_sentence(Document(" It fell.\n\nWe  left. ")).sentences
    assert [word.text for word in sentence.words] == ["It", "fell", ".", "We", "left", "."]


def test_a_record_over_the_limit_says_where_and_why():
    assert as_one_sentence(Document("go " * MAX_WORDS)).error is None
    doc = as_one_sentence(Document("go " * (MAX_WORDS + 1), id="7", source="in.jsonl", line=9))
    data = allennlp_data(doc, WriteOptions())
    assert "5,001 words" in data.pop("error")
    assert data == {"verbs": [], "words": [], "id": "7", "source": "in.jsonl", "line": 9}


def test_kept_columns_are_written():
    data = allennlp_data(Document("", columns={"likes": 3}), WriteOptions(keep=("likes",)))
    assert data["columns"] == {"likes": 3}
