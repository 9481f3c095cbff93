import gzip
import io
import json
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from karaka.cli import app
from karaka.corpora import read_corpus
from karaka.corpora.build import build_corpora
from karaka.corpora.build.upstream import PROPBANK_FRAMES, PROPBANK_RELEASE, QASRL_GS, UD_EWT
from karaka.corpora.rolesets import read_rolesets
from karaka.errors import KarakaError


def skeleton(*lengths):
    first = "d 0 0 [WORD] VBD - frame mop.01 (V*)\n"
    rest = ("".join(f"d 0 {i} [WORD] NN - - - (ARG1*)\n" for i in range(1, n)) for n in lengths)
    return "".join(f"{first}{rows}\n" for rows in rest)


def conllu(*sentences):
    return "".join(
        "# a comment\n1-2\trange\t_\n"
        + "".join(f"{i}\t{word}\tMop\n" for i, word in enumerate(sentence.split(), 1))
        + "\n"
        for sentence in sentences
    )


def example(noun):
    return (
        f'<example><text>Mopped {noun}</text><propbank><rel relloc="0">Mopped</rel>'
        f'<arg type="ARG1" start="1" end="1">{noun}</arg></propbank></example>'
    )


REPOSITORIES = {
    PROPBANK_RELEASE: {
        "docs/evaluation/ewt.train.txt": "email/00/a.xml\nemail/00/absent.xml\n",
        "docs/evaluation/ewt.dev.txt": "email/00/b.xml.conllu\n",
        "docs/evaluation/ewt.test.txt": "email/00/c.xml\n",
        "data/google/ewt/email/00/a.xml.gold_skel": skeleton(2, 4, 3),
        "data/google/ewt/email/00/b.xml.gold_skel": skeleton(2, 2),
        "data/google/ewt/email/00/c.xml.gold_skel": skeleton(2),
    },
    UD_EWT: {
        "not-to-release/sources/email/a.xml.conllu": conllu("Mopped :)", "a", "b", "Mopped it all"),
        "not-to-release/sources/email/b.xml.conllu": conllu("Mopped decks", "One word more"),
        "not-to-release/sources/email/c.xml.conllu": conllu("Mopped halls"),
    },
    PROPBANK_FRAMES: {
        "frames/mop.xml": '<frameset><roleset id="mop.01"><alias pos="v">mop</alias>'
        + "".join(map(example, ["decks", "halls", "stairs", "porches"]))
        + "</roleset></frameset>"
    },
    QASRL_GS: {
        "data/sentences/wiki.dev.full.csv": "qasrl_id,tokens\nw:1:0:0,Ada mopped for an hour\n",
        "data/gold/wiki.dev.gold.csv": "qasrl_id,verb_idx,answer_range,wh\n"
        "w:1:0:0,1,2:5~!~3:5,how long\nw:1:0:0,1,0:1,who\n",
    },
}
MASC = "".join(
    f"{name} 0 0 Mopped VBD - frame mop.01 (V*)\n{name} 0 1 {noun} NNS (NP* - - (ARG1*)\n\n"
    for name, noun in [("letter", "sheds"), ("Article247_1", "stairs")]
)


def bank_sentence():
    def question(wh, *spans):
        judgments = [{"isValid": bool(span), "spans": [span]} for span in spans]
        return {"questionSlots": {"wh": wh}, "answerJudgments": judgments}

    labels = {
        "overlapping": question("where", [4, 5], [4, 5], [2, 4]),
        "best": question("how much", [2, 5], [2, 5], [2, 5]),
        "invalid": question("why", [5, 6], [5, 6], None),
        "split": question("who", [5, 6], [0, 1], [0, 1]),
    }
    verb = {"verbIndex": 1, "verbInflectedForms": {"stem": "mop"}, "questionLabels": labels}
    tokens = ["Ada", "mopped", "half", "the", "deck", "-LRB-"]
    return json.dumps({"sentenceId": "w:2:0:0", "sentenceTokens": tokens, "verbEntries": {1: verb}})


def archive(files, links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"top/{name}")
            member.size = len(content.encode())
            tar.addfile(member, io.BytesIO(content.encode()))
        for name, target in links:
            member = tarfile.TarInfo(f"top/{name}")
            member.type, member.linkname = tarfile.SYMTYPE, str(target)
            tar.addfile(member)
    return buffer.getvalue()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def served_path(tmp_path, repository):
    folder = tmp_path / "served" / repository.owner / repository.name
    return folder / "archive" / f"{repository.commit}.tar.gz"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for repository, files in REPOSITORIES.items():
        save(served_path(tmp_path, repository), archive(files))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def built(tmp_path, mirror):
    """Reads a corpus built from local copies: two archives, two checkouts and loose files."""
    local, notes = tmp_path / "local", []
    for repository in (PROPBANK_RELEASE, QASRL_GS):
        save(local / "upstream" / f"{repository.name}.tar.gz", archive(REPOSITORIES[repository]))
    for repository in (UD_EWT, PROPBANK_FRAMES):
        for name, content in REPOSITORIES[repository].items():
            save(local / repository.name / name, content.replace("\n", "\r\n"))
    save(local / "masc.conll.gz", gzip.compress(MASC.encode()))
    save(local / "qasrl-bank-part.jsonl", bank_sentence() * 2)
    save(local / "tweets-5w1h" / "dev.jsonl", '{"text": "Hi", "events": []}\n')
    build_corpora(tmp_path / "out", local, mirror=mirror, report=notes.append)
    assert not [note for note in notes if note.startswith("downloading")]
    return lambda name: list(read_corpus(tmp_path / "out" / name))


def test_ewt_pairs_sentences_of_equal_length(built):
    train = built("ewt.train.conll")
    assert [document.text for document in train] == ["Mopped :)", "Mopped it all"]
    assert train[0].frames[0].lemma == "mop"
    assert [document.text for document in built("ewt.dev.conll")] == ["Mopped decks"]


def test_masc_news_is_dev(built):
    (train,), (dev,) = built("masc.train.conll"), built("masc.dev.conll")
    assert (train.text, dev.text, dev.frames[0].lemma) == ("Mopped sheds", "Mopped stairs", "mop")


def test_examples_leave_out_every_dev_and_test_set(built):
    assert [document.text for document in built("frame-examples.jsonl")] == ["Mopped porches"]


def test_bank_keeps_the_best_supported_answers(built):
    document, _ = built("qasrl.train.jsonl")
    answers = [(a.question, a.text) for a in document.frames[0].arguments]
    assert answers == [("who", "Ada"), ("what", "half the deck")]


def test_gold_standard_keeps_every_span(built):
    (document,) = built("qasrl.dev.jsonl")
    assert document.frames[0].when[0].text == "for an hour"
    assert document.columns["questions"] == [
        {"predicate": 1, "question": "when", "spans": [[2, 5], [3, 5]]},
        {"predicate": 1, "question": "who", "spans": [[0, 1]]},
    ]


def test_tweets_are_copied(built):
    assert [document.text for document in built("tweets.dev.jsonl")] == ["Hi"]


def test_command_downloads_and_notes_what_it_skips(tmp_path, mirror):
    out = tmp_path / "out"
    result = CliRunner().invoke(app, ["data", str(out), "--mirror", mirror])
    assert result.exit_code == 0
    assert "wrote ewt.train.conll: 2 sentences, 2 predicates" in result.output
    assert "skipped masc.conll" in result.output
    assert list(read_rolesets(out)) == ["mop.01"]
    assert sorted(path.name for path in out.iterdir()) == [
        "ewt.dev.conll", "ewt.test.conll", "ewt.train.conll",
        "frame-examples.jsonl", "frames.json", "qasrl.dev.jsonl",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.unlink(), "cannot download .*404.*--from"),
        (lambda path: save(path, path.read_bytes()[:-4]), "not a whole .tar.gz"),
        (lambda path: save(path, "<html>Sign in</html>"), "not a whole .tar.gz"),
        (lambda path: save(path, archive({"README": ""})), "holds no files of"),
    ],
)
def test_failed_download_is_explained(tmp_path, mirror, damage, message):
    damage(served_path(tmp_path, UD_EWT))
    with pytest.raises(KarakaError, match=message):
        build_corpora(tmp_path / "out", mirror=mirror)
    assert list((tmp_path / "out").iterdir()) == []


def test_archive_cannot_write_or_read_outside_itself(tmp_path, monkeypatch):
    save(tmp_path / "private.xml", "private")
    files = {"frames/a.xml": "a", "../../escaped.xml": "b"}
    path = tmp_path / "deep" / "frames.tar.gz"
    save(path, archive(files, [("frames/link.xml", tmp_path / "private.xml")]))
    monkeypatch.chdir(path.parent)
    before = set(tmp_path.rglob("*"))
    assert PROPBANK_FRAMES.read_copy(path) == {"frames/a.xml": b"a"}
    assert set(tmp_path.rglob("*")) == before


def test_mistyped_folder_starts_no_download(tmp_path, mirror):
    with pytest.raises(KarakaError, match="no such folder"):
        build_corpora(tmp_path / "out", tmp_path / "absent", mirror=mirror)


@pytest.mark.parametrize(
    ("repository", "name", "content", "cause"),
    [
        (PROPBANK_RELEASE, "docs/evaluation/ewt.train.txt", "email/00/absent.xml", "no skeletons"),
        (UD_EWT, "not-to-release/sources/email/a.xml.conllu", "1", "is damaged"),
        (UD_EWT, "not-to-release/sources/email/a.xml.conllu", b"1\t\xff\t_", "is damaged"),
    ],
)
def test_a_bad_checkout_replaces_no_corpus(tmp_path, mirror, repository, name, content, cause):
    for path, text in (REPOSITORIES[repository] | {name: content}).items():
        save(tmp_path / "local" / repository.name / path, text)
    save(tmp_path / "out" / "ewt.train.conll", "earlier")
    with pytest.raises(KarakaError, match=cause):
        build_corpora(tmp_path / "out", tmp_path / "local", mirror=mirror)
    assert (tmp_path / "out" / "ewt.train.conll").read_text() == "earlier"
