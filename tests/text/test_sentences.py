import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karaka.text import split, split_words


def assert_breaks(marked):
    """A bar marks where each later sentence starts."""
    text = marked.replace("|", "")
    found = [text[sentence.start : sentence.end] for sentence in split(text)]
    assert found == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    "marked",
    [
        "Um we left early. |Dr. Lee stayed. |Sam bought bread",
        "Is it shut? |Yes! |12 roads are shut.",
        "missed the bus. |walked home. |so tired!! |need tea",
        "The pump broke.|Crews fixed it.",
        "the pump broke.|we fixed it",
        "Ask Ann.Lee about os.path today",
        "Gen. Moss met Mr. J. Hill in St. Louis at 5 p.m. on Jan. 3.",
        "She moved to the U.S. |The others stayed.",
        "The U.S. Navy sailed.",
        "U.S. Is Sending Aid",
        "Ask the Exec. about it.",
        "Yahoo! Finance fell.",
        'He said, "Go home." |"Why?" |She did not say.',
        '"Why?" Ann asked. |“Because!” he said.',
        "It rained. |(We left.) |Nobody minded.",
        "The song (Prod. Lee) sold well.",
        "We waited... and waited... |Then it came.",
        "The answer is... The Hague",
        "Do this: 1. Stir the pot. |2. Serve it.",
        "The road is shut. 😢 https://t.example/a #news #roads",
        "The road is shut. 😢 #news |We turned back.",
        "The road is shut. |#Dover port closed too.",
        "What a game! |@ann scored twice",
        "The road is shut. via @desk",
        "It failed. example.com is down",
        "so tired 😭 |i need sleep",
        "Made it home :) |The cat is fine",
        "I ❤️ The Hague",
        "Crews saved 🐶 Rex today",
        "Bridge shut https://t.example/a |Drivers face delays",
        "Go to https://t.example/a for the map",
        "RT @desk: Police shut the road",
        "So sad |RT @desk: Police shut the road",
        "🔥🔥 Crews closed the café today 😢",
    ],
)
def test_breaks_within_a_line(marked):
    assert_breaks(marked)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        "a heading\n\n|and a paragraph\n \n|and another",
        "The council voted to close the old\nbridge after engineers from\nLeeds found cracks.",
        "On Friday evening the police stopped\nAnn Lee at the station, and later\nI saw her leave.",
        "Police arrested\nSmith at the station on Friday after a long search.",
        "Every morning at breakfast she reads\nThe Times from front to back.",
        "The plan for the new harbour wall\n- which failed - cost a lot.",
        "The number of dead has risen to\n12. |More are missing.",
        "She asked for Dr.\nLee by name.",
        "The page at\nhttps://example.org/a/very/long/path\nlists the roads.",
        "STORM\nDESTROYS\nHOMES",
        "It rained.\n|We left.",
        "Storm hits coast\n|Residents fled their homes on Monday as the water rose.",
        "Bridge shut\n|The council blamed cracks",
        "Missed the bus\n|Lost my keys\n|Burnt the toast",
        "To do:\n|- feed the cat\n|- buy milk",
        "Steps\n|1. stir the pot\n|2. serve it",
        "best day ever 😍\n|going back tomorrow",
        "We won!\n\n#final #cup\nhttps://t.example/a",
        "We won\n#final\n|more soon",
    ],
)
def test_breaks_between_lines(marked, ending):
    assert_breaks(marked.replace("\n", ending))


@pytest.mark.parametrize("text", ["", "   ", "\r\n\t", "\u200b"])
def test_a_blank_text_has_no_sentences(text):
    assert split(text) == ()


def assert_sound(text):
    sentences = split(text)
    words = [word for sentence in sentences for word in sentence.words]
    assert tuple(words) == split_words(text)
    for sentence in sentences:
        assert (sentence.start, sentence.end) == (sentence.words[0].start, sentence.words[-1].end)
    end = 0
    for word in words:
        assert end <= word.start < word.end
        assert text[word.start : word.end] == word.text
        end = word.end


FRAGMENTS = [
    *" \n.!?,:-'’\"()@#/1²aİ🔥\u200d\ufe0f\ud800",
    *["  ", ". ", "\n\n", "The", "RT", "its", "No", "n't", "Dr", "http://", ".com", "2.", "xD"],
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_words_slice_back_and_never_overlap(text):
    assert_sound(text)


@pytest.mark.parametrize("unit", ["a", "a.", "'s", "1,", "🔥", '" ', ":(", "a_", "A\n", "a.com/("])
def test_walls_of_one_thing(unit):
    assert_sound(unit * 10_000 + "x")
