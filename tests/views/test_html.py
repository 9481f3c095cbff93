from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import pytest

from karaka import Argument, Document, Frame, Sentence, Span
from karaka.corpora.rolesets import Role, Roleset, format_rolesets
from karaka.errors import InputError
from karaka.records import WriteOptions
from karaka.records.html import document_html, write_html
from karaka.views.html import render_document, render_event
from karaka.views.role_names import find_rolesets

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>\"'&amp;"


class Parsed(HTMLParser):
    """The tags and text of some markup, and the text inside each class."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.text, self._open, self._elements = set(), "", [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self._open.append([tag, (dict(attrs).get("class") or "").split(), ""])
        self._elements.append(self._open[-1])

    def handle_endtag(self, tag):
        while self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        self.text += data
        for element in self._open:
            element[2] += data

    def of_class(self, name):
        return [text for _, classes, text in self._elements if name in classes]


def event(text, verb, *arguments, particle=None, **fields):
    def at(words):
        return words, text.index(words), text.index(words) + len(words)

    spans = tuple(Argument(*at(words), role, question, 0.5) for words, role, question in arguments)
    frame = Frame(Span(*at(verb)), arguments=spans, particle=particle and Span(*at(particle)))
    return Document(text, (Sentence(0, len(text), frames=(replace(frame, **fields),)),))


REFUSAL = event(
    "👩‍🚒 Mira won't hand the keys over 🔑 tonight.",
    "hand",
    ("Mira", "ARG0", "who"),
    ("wo", "ARGM-MOD", None),
    ("n't", "ARGM-NEG", None),
    ("the keys", "ARG1", "what"),
    ("tonight", "ARGM-TMP", "when"),
    particle="over",
    roleset="hand_over.02",
    negated=True,
    modal="will",
)


def test_answers_are_marked_and_named_in_words():
    page = Parsed(render_document(REFUSAL))
    assert page.of_class("k-sentence") == [REFUSAL.text]
    assert page.of_class("k-answers") == ["who Mira won't hand what the keys over 🔑 when tonight"]
    assert page.of_class("k-when") == ["when tonight"]
    assert page.of_class("k-verb") == ["hand", "over"]


def test_negation_and_modal_are_said_in_words():
    assert Parsed(render_document(REFUSAL)).of_class("k-heading") == [
        "hand over negated modal: will"
    ]
    assert "negated" not in render_document(event("Rain fell.", "fell"))


def test_roles_are_folded_away():
    markup = render_document(REFUSAL)
    (roles,) = Parsed(markup).of_class("k-roles")
    assert all(name in roles for name in ("hand_over.02", "ARG0", "ARGM-NEG", "0.50"))
    assert '<details class="k-roles">' in markup


HIT = event(
    "Ana hit hard the drum that rang.",
    "hit",
    ("Ana", "ARG0", "who"),
    ("hard", "ARGM-MNR", "how"),
    ("the drum", "C-ARG1", "what"),
    ("that", None, "what"),
    roleset="hit.01",
)
HIT_ROLESET = Roleset("hit.01", "", (), {"ARG0": Role("", "hitter"), "ARG1": Role("", HOSTILE)})


def test_rolesets_name_the_numbered_roles():
    page = Parsed(render_document(HIT, rolesets={"hit.01": HIT_ROLESET}))
    assert page.of_class("k-name") == ["hitter", HOSTILE]
    assert not Parsed(render_document(HIT, rolesets={})).of_class("k-name")


@pytest.mark.parametrize(
    ("content", "names"),
    [(format_rolesets([HIT_ROLESET]), ["hitter", HOSTILE]), ('{"fps": 25}', []), (None, [])],
    ids=["frame files", "another program's file", "no file"],
)
def test_a_notebook_finds_the_frame_files(tmp_path, monkeypatch, content, names):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        (tmp_path / "data").mkdir()
        (tmp_path / "data" / "frames.json").write_text(content, encoding="utf-8")
    assert Parsed(HIT._repr_html_()).of_class("k-name") == names


def test_named_frame_files_must_be_right(tmp_path):
    (tmp_path / "frames.json").write_text('{"fps": 25}')
    with pytest.raises(InputError, match="not a frames"):
        find_rolesets(tmp_path / "frames.json")


def test_a_particle_inside_an_answer_is_shown_once():
    doc = event("Mira ran up north.", "ran", ("up north", "ARGM-DIR", "where"), particle="up")
    assert Parsed(render_event(doc.text, doc.frames[0])).text == "ran where up north"


def test_nouns_are_shown_on_request():
    doc = event("The merger surprised us.", "merger", kind="noun")
    assert Parsed(render_document(doc)).of_class("k-note") == ["No events"]
    assert Parsed(render_document(doc, ("noun",))).of_class("k-verb") == ["noun merger"]


@pytest.mark.parametrize("error", [None, HOSTILE])
def test_every_field_stays_text(error):
    doc = event(
        f"{HOSTILE} ran <b>off", "ran", (HOSTILE, HOSTILE, "who"), roleset=HOSTILE, modal=HOSTILE
    )
    fields = dict.fromkeys(("id", "author", "date", "retweet_of", "source"), HOSTILE)
    page = Parsed(render_document(replace(doc, error=error, **fields)))
    assert not page.tags & {"script", "img"}
    assert page.of_class("k-sentence") == [doc.text]


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        (Document(" "), "Empty text"),
        (Document("Hola", english=False), "not English"),
        (Document("", source="a.csv", line=3, error="bad row"), "a.csv, line 3"),
        (Document("", error="bad row"), "Not labelled: bad row"),
    ],
)
def test_records_without_events_say_why(doc, expected):
    assert expected in Parsed(render_document(doc)).text


def test_a_long_gap_is_not_repeated_for_each_event():
    doc = event("Mira" + " um" * 1000 + " left", "left", ("Mira", "ARG0", "who"))
    shown = Parsed(render_event(doc.text, doc.frames[0])).text
    assert shown.startswith("who Mira um") and shown.endswith("um left")
    assert len(shown) < 200


def test_a_notebook_gets_styles_and_no_mathematics():
    markup = REFUSAL._repr_html_()
    assert markup.startswith("<style>") and markup.endswith(render_document(REFUSAL))
    assert "mathjax_ignore" in markup


def test_the_file_is_one_self_contained_page():
    stream, options = BytesIO(), WriteOptions()
    write_html((document_html(doc, options) for doc in [REFUSAL] * 2), stream, options)
    markup = stream.getvalue().decode()
    assert markup.count("<style>") == 1
    assert len(Parsed(markup).of_class("k-document")) == 2
    assert not any(sign in markup for sign in ("://", "<script", "src=", "@import", "url("))
