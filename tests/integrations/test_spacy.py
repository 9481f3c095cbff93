import pickle
import shutil
import subprocess
import sys
from itertools import count, islice

import pytest

import karaka

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin, Span  # noqa: E402

TEXTS = [
    "The baker sold warm bread to Ann on Friday.",
    "😢  We didn't pick up the parcel.\n\nThe crew will repair it because it leaks.",
    "",
    " \n ",
    "Lovely!",
]


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def pipeline(*components, **config):
    nlp = spacy.blank("en")
    for name in components:
        nlp.add_pipe(name)
    nlp.add_pipe("karaka", config=config)
    return nlp


def summary(frames, read_span, read_argument):
    return [
        (
            read_span(f.predicate), f.particle and read_span(f.particle),
            f.kind, f.lemma, f.roleset, f.negated, f.modal,
            [(read_argument(a), a.role, a.question, a.score) for a in f.arguments],
        )
        for f in frames
    ]  # fmt: skip


def frames_of(doc):
    return summary(doc._.frames, lambda span: span.text, lambda argument: argument.span.text)


def test_frames_are_the_labelers_over_real_spans(nlp, labeler):
    doc, expected = nlp(TEXTS[1]), labeler(TEXTS[1])

    def place(span):
        return (
            (span.start_char, span.end_char) if isinstance(span, Span) else (span.start, span.end)
        )

    assert expected.events
    assert summary(doc._.frames, place, lambda a: place(a.span)) == summary(
        expected.frames, place, place
    )
    for event, original in zip(doc._.events, expected.events, strict=True):
        assert isinstance(event.predicate, Span)
        assert event.predicate.doc is doc
        for question in karaka.document.QUESTIONS:
            assert [(span.text, span.label_) for span in getattr(event, question)] == [
                (answer.text, answer.role or "") for answer in original.answers(question)
            ]


def test_the_docs_own_tokens_and_sentences_are_used(nlp, labeler):
    words = ["Ann Lee", "sold", "sea-wall", "maps", ".", "We", "bought", "them", "."]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[True] + [False] * 8))
    assert frames_of(doc) == summary(labeler.label_words(words).frames, str, str)
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[index in (0, 2) for index in range(9)]))
    parts = [labeler.label_words(part).frames for part in (words[:2], words[2:])]
    assert frames_of(doc) == summary(parts[0] + parts[1], str, str)


def test_it_follows_other_components_and_leaves_a_blank_doc_unsplit(nlp):
    assert frames_of(pipeline("sentencizer")(TEXTS[1])) == frames_of(nlp(TEXTS[1]))
    assert not nlp(TEXTS[1]).has_annotation("SENT_START")


def test_no_frames_differs_from_not_labelled(nlp):
    assert nlp("")._.events == nlp(" \n")._.frames == ()
    assert nlp.make_doc(TEXTS[0])._.events is None


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_gives_what_single_calls_give(nlp, n_process):
    pairs = [(text, index) for index, text in enumerate(TEXTS * 3)]
    results = nlp.pipe(pairs, as_tuples=True, n_process=n_process, batch_size=4)
    assert [(frames_of(doc), index) for doc, index in results] == [
        (frames_of(nlp(text)), index) for text, index in pairs
    ]


def test_pipe_batches_and_is_lazy(nlp, model_calls):
    docs = nlp.pipe(f"We sold {number} pies." for number in count())
    assert [doc.text for doc in islice(docs, 2)] == ["We sold 0 pies.", "We sold 1 pies."]
    docs.close()
    assert min(model_calls) > 100


def test_frames_survive_docbin_and_pickle(nlp):
    docs = list(nlp.pipe(TEXTS))
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    restored = DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert list(map(frames_of, restored)) == list(map(frames_of, docs))
    assert frames_of(pickle.loads(pickle.dumps(docs[1]))) == frames_of(docs[1])


def test_frames_follow_their_tokens_when_docs_are_joined_or_cut(nlp):
    first, second = nlp(TEXTS[0]), nlp(TEXTS[1])
    joined = Doc.from_docs([first, second])
    assert frames_of(joined) == frames_of(first) + frames_of(second)
    assert frames_of(joined[: len(first)].as_doc(copy_user_data=True)) == frames_of(first)
    assert frames_of(joined[len(first) :].as_doc(copy_user_data=True)) == frames_of(second)


def test_spans_outlive_merged_tokens_and_labelling_again_replaces_them(nlp):
    doc = nlp(TEXTS[0])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert "baker sold" in [event.predicate.text for event in doc._.events]
    fresh = Doc(nlp.vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])
    assert frames_of(nlp(doc)) == frames_of(nlp(fresh))


def test_settings_survive_saving_and_pickling(tmp_path):
    nlp = pipeline(min_score=1, threads=1)
    expected = frames_of(nlp(TEXTS[1]))
    nlp.to_disk(tmp_path / "saved")
    for restored in spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp)):
        labeler = restored.get_pipe("karaka").labeler
        assert (labeler.min_score, labeler.threads) == (1, 1)
        assert frames_of(restored(TEXTS[1])) == expected


def test_a_saved_pipeline_carries_its_own_model(nlp, model_copy, tmp_path):
    folder, saved = shutil.copytree(model_copy, tmp_path / "mine"), tmp_path / "saved"
    pipeline(model=str(folder)).to_disk(saved)
    shutil.rmtree(folder)
    spacy.load(saved).to_disk(saved)
    assert spacy.load(saved).get_pipe("karaka").labeler.version.startswith("mine@")
    nlp.to_disk(saved)
    assert not spacy.load(saved).get_pipe("karaka").labeler.version.startswith("mine@")


def test_another_librarys_extension_is_not_overwritten(nlp, monkeypatch):
    monkeypatch.delitem(spacy.tokens.underscore.Underscore.doc_extensions, "events")
    Doc.set_extension("events", default=3)
    with pytest.raises(karaka.KarakaError, match=r"already set doc\._\.events"):
        pipeline()
    assert nlp.make_doc("Hello")._.events == 3


def test_it_needs_no_import_and_costs_other_pipelines_nothing():
    script = f"""
import sys, spacy
nlp = spacy.blank("en")
assert "onnxruntime" not in sys.modules and not spacy.tokens.Doc.has_extension("events")
nlp.add_pipe("karaka")
assert nlp({TEXTS[0]!r})._.events
"""
    subprocess.run([sys.executable, "-c", script], check=True)
