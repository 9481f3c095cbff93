import pytest

from karaka.curation import Selection
from karaka.document import Document
from karaka.errors import InputError

pytest.importorskip("wordfreq")

POST = "The river broke its banks near the old mill on Sunday night"


def reason(text, hashtags=(), **fields):
    return Selection(hashtags).reason_to_drop(Document(text, **fields))


@pytest.mark.parametrize(
    ("hashtags", "ending", "kept"),
    [
        (["flood"], "#FLOOD!", True),
        (["#Rain", "#Flood"], "＃flood", True),
        (["flood"], "#floods", False),
        (["flood*"], "#FloodIndia", True),
        (["flood"], "flood", False),
        (["flood"], "https://example.org/page#flood", False),
    ],
)
def test_hashtags_match_whole_and_in_any_case(hashtags, ending, kept):
    assert reason(f"{POST} {ending}", hashtags) == (None if kept else "without the hashtags")


@pytest.mark.parametrize("hashtag", ["", "#", "two words", "a[bc]"])
def test_what_no_post_could_match_is_refused(hashtag):
    with pytest.raises(InputError, match="is not a hashtag"):
        Selection([hashtag])


@pytest.mark.parametrize("prefix", ["RT @ann: ", "rt@ann ", "“RT @ann ", "RT: ", "MT @ann: "])
def test_retweets_by_prefix(prefix):
    assert reason(prefix + POST) == "retweets"


@pytest.mark.parametrize("prefix", ["RT if you saw this. ", "So sad RT @ann: ", "Mt Hope: "])
def test_other_prefixes_are_not_retweets(prefix):
    assert reason(prefix + POST) is None


def test_a_records_own_fields_decide():
    assert reason(POST, retweet_of="7") == "retweets"
    assert reason("", error="broken JSON") == "unreadable"
    assert reason("") == reason("@ann #flood 😢 https://example.org/a") == "without words"


def test_copies_after_the_first_are_duplicates():
    texts = [
        POST,
        POST.upper() + "!!",
        f"@ann {POST} 😢 https://example.org/a via @bo #flood #rain",
        POST.replace("river", "#river"),
        POST.replace("Sunday", "Monday"),
    ]
    selection = Selection()
    reasons = [selection.reason_to_drop(Document(text)) for text in texts]
    assert reasons == [None, "duplicates", "duplicates", "duplicates", None]


@pytest.mark.parametrize(
    "text",
    [
        "Los bomberos apagaron el incendio esta mañana",
        "ट्रेन आज फिर देर से आई",
        "aaj phir se train bahut der se aayi hai #MeToo",
        "Unhone kaha ki police kuch nahi kar rahi",
        "wala na namang pasok bukas dahil sa baha",
    ],
)
def test_other_languages_in_any_script(text):
    assert reason(text) == "not English"


@pytest.mark.parametrize(
    "text",
    [
        "omg so sad rip",
        "im finna go home cuz this rain aint stopping lol",
        "Priyanka Deshmukh Kulkarni thanks Ravindra Chaudhary",
        "STORM CLOSES ALL ROADS IN NORTH WALES",
        "the train is late again yaar",
    ],
)
def test_informal_english_and_names_are_kept(text):
    assert reason(text) is None


def test_near_copies_of_an_excluded_corpus_are_dropped():
    selection = Selection(exclude=[Document(POST)])
    assert selection.reason_to_drop(Document(f"Wow: {POST[:-9]}…")) == "like an excluded post"
    assert selection.reason_to_drop(Document("The river is calm today")) is None
