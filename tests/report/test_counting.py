import random
from dataclasses import replace

import pytest

from karaka.document import Document, Span
from karaka.errors import InputError
from karaka.report import ReportOptions, Stance, count_results
from karaka.report.repeats import Repeats


def test_active_and_passive_are_one_triple(post, said, count, stated):
    passive = post(
        "A tunnel was opened by THE CREWS in Leeds because of the snow",
        {"V": "opened/open", "ARG1": "A tunnel", "ARG0": "by THE CREWS", "LOC": "in Leeds",
         "CAU": "because of the snow"},
    )  # fmt: skip
    report = count(said("Crews", "open", "the tunnel"), passive)
    assert stated(report, "triples") == {"crews|open|tunnel": 2}
    assert stated(report, "actors") == {"crews": 2}
    assert stated(report, "affected") == {"tunnel": 2}
    assert stated(report, "places") == {"leeds": 1}
    assert stated(report, "reasons") == {"snow": 1}


def test_those_to_whom_things_happen_are_not_actors(post, count, stated):
    report = count(post("Two climbers died", {"V": "died/die", "ARG1": "Two climbers"}))
    assert stated(report, "actors") == stated(report, "triples") == {}
    assert stated(report, "happenings") == {"die|climbers": 1}
    assert report.illustrations["happenings\tdie\tclimbers", Stance.stated].label == "climbers died"


def test_pronouns_and_copulas_are_set_aside_unless_asked(post, said, count, stated):
    posts = (
        said("They", "open", "the tunnel"),
        post("The road is safe", {"V": "is/be", "ARG1": "The road", "ARG2": "safe"}),
    )
    report = count(*posts)
    assert stated(report, "actors") == stated(report, "happenings") == {}
    assert stated(report, "actions") == {"open": 1}
    assert (report.totals.pronouns, report.totals.copulas) == (1, 1)
    report = count(*posts, pronouns=True, copulas=True)
    assert stated(report, "triples") == {"they|open|tunnel": 1}
    assert stated(report, "happenings") == {"be safe|road": 1}


def test_a_clause_is_not_an_object_but_a_modified_noun_is(post, count, stated):
    report = count(
        post("Police claim Ann fled", {"V": "claim", "ARG0": "Police", "ARG1": "Ann fled"},
             {"V": "fled/flee", "ARG0": "Ann"}),
        post("Crews freed cows stuck in mud",
             {"V": "freed/free", "ARG0": "Crews", "ARG1": "cows stuck in mud"},
             {"V": "stuck/stick"}, tags={"stuck": "VBN"}),
    )  # fmt: skip
    assert set(stated(report, "triples")) == {"police|claim|", "ann|flee|", "crews|free|cows"}


def test_a_particle_is_part_of_the_action(post, count, stated):
    event = {"V": "gave/give", "ARG0": "Ann", "particle": Span("up", 9, 11)}
    assert stated(count(post("Ann gave up", event)), "triples") == {"ann|give up|": 1}


def test_a_light_verb_takes_its_actor_from_its_noun(post, count, stated):
    document = post(
        "Ann made a decision",
        {"V": "made/make", "ARG0": "Ann", "PRR": "a decision"},
        {"V": "decision/decide", "ARG0": "Ann", "kind": "noun"},
    ).to_dict()
    document["sentences"][0]["frames"][0]["arguments"][0]["role"] = None
    assert stated(count(Document.from_dict(document)), "triples") == {"ann|make|decision": 1}
    report = count(Document.from_dict(document), kinds=("verb", "noun"))
    assert stated(report, "actions") == {"make": 1, "decide": 1}


def test_every_record_is_accounted_for(said, count, stated):
    report = count(
        said("Crews", "open", "the tunnel"),
        said("RT @news: Crews", "open", "the tunnel", "http://t.co/abc"),
        said("Crews", "open", "le tunnel", english=False),
        said("Crews", "open", "a shop"),
        Document("", error="broken"),
        Document(""),
        about=("TUNNEL",),
    )
    totals = report.totals
    assert stated(report, "actors") == {"crews": 1}
    assert totals.counted == totals.repeats == totals.not_english == totals.off_topic == 1
    assert (totals.unlabelled, totals.empty, totals.records) == (1, 1, 6)


def test_plain_documents_are_left_out_as_records_would_be(said, count):
    french = said("Crews", "open", "le tunnel", "ce matin après trois semaines de travaux")
    totals = count(french, Document("Nobody labelled this.")).totals
    assert (totals.not_english, totals.unlabelled, totals.empty, totals.counted) == (1, 1, 0, 0)


def test_retweets_count_when_asked_and_their_prefix_is_no_actor(said, count, stated):
    posts = said("Crews", "open", "it"), said("RT @news: Crews", "open", "it")
    assert stated(count(*posts, repeats=True), "actors") == {"crews": 2}


LONG = "Crews have opened the northern tunnel after three weeks of repairs, the council said today"
CUT = f"RT @news: {LONG[:80]}…"


@pytest.mark.parametrize(
    ("first", "second", "is_repeat"),
    [
        (LONG, CUT, True),
        (CUT, LONG, True),
        (LONG, f"{LONG.upper()} - https://t.co/1 via @news", True),
        (LONG, f"“@news: {LONG}”", True),
        (LONG, f"At last! RT @news: {LONG}", True),
        (f"Wow {CUT}", f"Good. MT @ann: RT @news: {LONG}", True),
        ("The café won't open - fire & smoke", "THE CAFÉ WON’T OPEN — fire &amp; smoke", True),
        ("Dam broke RT @news: http://t.co/1", "Road shut RT @news: http://t.co/2", False),
        (f"Dam broke, please RT @news {LONG}", f"Road shut, please RT @news {LONG}", False),
        (LONG, f"{LONG}, but nobody came", False),
        ("The dam broke.", "The dam broke?", False),
        ("3 died", "30 died", False),
    ],
)
def test_repeats(first, second, is_repeat):
    repeats = Repeats()
    assert repeats.first_post(first, 0) == 0
    assert repeats.first_post(second, 1) == (0 if is_repeat else 1)


def test_repeats_say_when_they_forget():
    repeats = Repeats(remembered=3)
    for number in range(6):
        repeats.first_post(f"post {number}", number)
    assert repeats.first_post("post 0", 6) == 0 and not repeats.has_forgotten
    for number in range(6, 20):
        repeats.first_post(f"post {number}", number)
    assert repeats.first_post("post 1", 20) == 20 and repeats.has_forgotten


def test_pruning_leaves_every_frequent_row_exact(said, count, monkeypatch):
    monkeypatch.setattr("karaka.report.ledger._BATCH_EVENTS", 20)
    rng = random.Random(0)
    posts = [
        said(f"crew{int(300 ** rng.random())}", "open", f"road{rng.randrange(99)}", f"no. {n}")
        for n in range(600)
    ]
    exact, pruned = count(*posts), count(*posts, max_rows=150)
    assert exact.floor == 0 < pruned.floor and str(pruned.floor) in pruned.notices[0]
    assert len(pruned.tables["actors"]) > 3
    for table, rows in exact.tables.items():
        assert pruned.tables[table] == [row for row in rows if sum(row.counts) > pruned.floor]


def test_stories_keep_subjects_apart(said, count):
    report = count(
        *(said("crews", "open", "the tunnel", f"under Leeds at {n}") for n in range(4)),
        *(said("fans", "storm", "the pitch", f"in New York at {n}") for n in range(3)),
        said("crews", "open", "the tunnel", "elsewhere"),
    )
    told = {s.name: [(item.label, item.stated) for item in s.highlights] for s in report.stories}
    assert told == {"Leeds": [("crews opened tunnel", 4)], "New York": [("fans stormed pitch", 3)]}
    assert "pitch" in report.stories[1].keywords and "tunnel" not in report.stories[1].keywords


def test_a_long_text_is_quoted_around_its_event(said, count):
    document = replace(said("word " * 500 + "; Crews", "open", "the tunnel", "x " * 500), id="a")
    [example] = count(document).illustrations["actions\topen", Stance.stated].examples
    verb = example.frame.predicate
    assert len(example.text) <= 600 and example.text[verb.start : verb.end] == "opened"


def test_bad_arguments():
    with pytest.raises(InputError, match="labelled documents"):
        count_results(["a text"])
    with pytest.raises(InputError, match="list of words"):
        ReportOptions(about="flood")
