from karaka import Argument, Document, Frame, Sentence, Span
from karaka.corpora.rolesets import Role, Roleset
from karaka.views.terminal import TerminalView

TEXT = "Today Ana can't\nhit gongs"
ARGUMENTS = (
    Argument("Today", 0, 5, "ARGM-TMP", "when"),
    Argument("Ana", 6, 9, "ARG0", "who"),
    Argument("ca", 10, 12, "ARGM-MOD"),
    Argument("n't", 12, 15, "ARGM-NEG"),
)
FRAMES = (
    Frame(Span("hit", 16, 19), "verb", "hit", "hit.01", ARGUMENTS, negated=True, modal="can"),
    Frame(Span("gongs", 20, 25), "noun"),
)
DOC = Document(TEXT, (Sentence(0, len(TEXT), frames=FRAMES),), id="7")


def test_events_with_negation_modal_and_role_names():
    rolesets = {"hit.01": Roleset("hit.01", "strike", (), {"ARG0": Role("PAG", "striker")})}
    assert TerminalView(rolesets=rolesets).render(DOC).splitlines() == [
        "[7]",
        "Today Ana can't hit gongs",
        "  hit  NEGATED  modal: can  hit.01",
        "    who    Ana  (ARG0: striker)",
        "    when   Today  (ARGM-TMP)",
        "",
    ]


def test_nouns_on_request():
    assert "  gongs  noun\n" in TerminalView(kinds=("verb", "noun")).render(DOC)


def test_records_without_events_say_why():
    render = TerminalView().render
    assert render(Document("", error="broken")) == "error: broken\n\n"
    assert render(Document("Hola", (Sentence(0, 4),), english=False)).splitlines()[:3] == [
        "not English",
        "Hola",
        "  (no events)",
    ]


def test_no_field_can_steer_the_terminal():
    text = "\x1b[2J\x9b\r\x08\u202e"
    frame = Frame(Span(text, 0, 8), arguments=(Argument(text, 0, 8, "ARG0", "who"),), modal=text)
    doc = Document(text, (Sentence(0, 8, frames=(frame,)),), id=text, author=text, error=text)
    shown = TerminalView().render(doc)
    assert shown.replace("\n", "").isprintable()
    assert "\\u001b[2J" in shown
