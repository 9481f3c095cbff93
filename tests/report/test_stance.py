import pytest

from karaka.report import Stance

BREAK = {"V": "break", "ARG1": "dam"}
BROKE = {"V": "broke/break", "ARG1": "dam"}


@pytest.mark.parametrize(
    ("text", "events", "stance"),
    [
        ("The dam broke", [BROKE], "stated"),
        ("The dam broke http://x.org/?id=3", [BROKE], "stated"),
        ('"Why?" and the dam broke', [BROKE], "stated"),
        ("The dam did not break", [BREAK | {"negated": True}], "negated"),
        ("The dam can't break", [BREAK | {"negated": True, "modal": "can"}], "negated"),
        ("Ice broke no dam", [BROKE | {"ARG0": "Ice", "ARG1": "no dam"}], "negated"),
        ("Ice broke no fewer than two", [BROKE | {"ARG1": "no fewer than two"}], "stated"),
        ("Ann denied the dam broke",
         [{"V": "denied/deny", "ARG1": "the dam broke"}, BROKE], "negated"),
        ("Ann never said the dam broke",
         [{"V": "said/say", "ARG1": "the dam broke", "negated": True}, BROKE], "negated"),
        ("Ann said the dam broke", [{"V": "said/say", "ARG1": "the dam broke"}, BROKE], "stated"),
        ("Ice broke no dam in the north of the county",
         [BROKE | {"ARG0": "Ice", "ARG1": "no dam in the north of the county"}], "negated"),
        ("Ice broke nothing but the dam", [BROKE | {"ARG1": "nothing but the dam"}], "stated"),
        ("0 dams broke", [BROKE | {"ARG1": "0 dams"}], "negated"),
        ("There is no clear evidence that the dam broke", [BROKE], "negated"),
        ("It isn't true that the dam broke", [BROKE], "negated"),
        ("No sign that it is over, and the dam broke", [BROKE], "stated"),
        ("Rumours that the dam broke spread", [BROKE], "modal"),
        ("It fell without breaking the dam", [BREAK | {"V": "breaking/break"}], "negated"),
        ("Crews stopped the dam from breaking",
         [{"V": "stopped/stop"}, BREAK | {"V": "breaking/break"}], "negated"),
        ("Ann profited from breaking the dam",
         [{"V": "profited/profit"}, BREAK | {"V": "breaking/break"}], "stated"),
        ("Ann never knew the dam broke",
         [{"V": "knew/know", "ARG1": "the dam broke", "negated": True}, BROKE], "stated"),
        ("Ann forgot the dam broke",
         [{"V": "forgot/forget", "ARG1": "the dam broke"}, BROKE], "stated"),
        ("Pray for the town whose dam broke",
         [{"V": "Pray", "ARG1": "for the town whose dam broke"}, BROKE], "stated"),
        ("Perhaps the dam broke", [BROKE | {"ADV": "Perhaps"}], "modal"),
        ("The dam broke...what is going on?", [BROKE], "stated"),
        ("The dam broke, is that true?", [BROKE], "questioned"),
        ("Why did the dam break, why?", [BREAK], "questioned"),
        ("Ann, how did the dam break?", [BREAK], "questioned"),
        ("The dam may break", [BREAK | {"modal": "may"}], "modal"),
        ("The dam is about to break", [BREAK], "modal"),
        ("The dam is to be broken", [BREAK | {"V": "broken/break"}], "modal"),
        ("The dam has been broken", [BREAK | {"V": "broken/break"}], "stated"),
        ("The dam almost broke", [BROKE], "modal"),
        ("I hope the dam broke", [{"V": "hope", "ARG1": "the dam broke"}, BROKE], "modal"),
        ("The dam began to break", [{"V": "began/begin"}, BREAK], "stated"),
        ("The dam may begin to break", [{"V": "begin", "modal": "may"}, BREAK], "modal"),
        ("The dam broke?!", [BROKE], "questioned"),
        ("@ann did the dam break", [BREAK], "questioned"),
        ("Unclear whether the dam broke", [BROKE], "questioned"),
        ("Run if the dam broke", [BROKE], "conditional"),
        ("The dam broke if it rained", [BROKE | {"ADV": "if it rained"}], "conditional"),
        ("The dam broke near the motif in Calif today", [BROKE], "stated"),
        ("Break the dam", [BREAK | {"V": "Break"}], "urged"),
        ("Ann please break the dam", [BREAK | {"ARG0": "Ann"}], "urged"),
        ("Floods break the dam", [BREAK | {"ARG0": "Floods"}], "stated"),
    ],
)  # fmt: skip
def test_each_mention_has_one_stance(post, count, text, events, stance):
    [row] = [row for row in count(post(text, *events)).tables["actions"] if row.parts == ("break",)]
    assert row.counts == tuple(int(other.name == stance) for other in Stance)


def test_a_denial_inside_a_clause_does_not_deny_the_saying(post, count, stated):
    report = count(
        post("Police say no one died", {"V": "say", "ARG0": "Police", "ARG1": "no one died"},
             {"V": "died/die", "ARG1": "no one", "negated": True}),
        post("Police report no damage", {"V": "report", "ARG0": "Police", "ARG1": "no damage"}),
    )  # fmt: skip
    assert stated(report, "actions") == {"say": 1, "die": 0, "report": 0}


@pytest.mark.parametrize(("tag", "stance"), [("VB", Stance.urged), ("VBD", Stance.stated)])
def test_the_tag_tells_a_command_from_a_past_tense(post, count, tag, stance):
    report = count(post("Cut the cable", {"V": "Cut", "ARG1": "the cable"}, tags={"Cut": tag}))
    assert report.tables["actions"][0].counts[stance] == 1
