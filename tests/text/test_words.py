import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karaka.text import split_words


def words_of(text):
    return [word.text for word in split_words(text)]


# A bar marks a cut that has no space.
@pytest.mark.parametrize(
    "marked",
    [
        "I do|n't think she|'s sure they|'ll say we|'d go|, but I|'m glad you|'re here",
        "They ca|n’t and wo|n’t|; it|’s Ann|’s",
        "She should|n't|'ve",
        "DO|N'T GO",
        "O'Neil|'s dogs|' bowls at five o'clock",
        "We can|not stay|, got|ta run|, gon|na be late",
        "i|m sure he did|nt and that|s fine",
        "it|s a trap",
        "it|s hard to say",
        "it|s cold",
        "The bank cut its rates and its hard drive failed",
        "let|s go home",
        "She lets go and he lets it drop",
        "i|ll call later",
        "He fell ill just before noon",
        "i|d rather walk",
        "Show your id like this",
        "we|re gon|na win",
        "they were gon|na win and we were going",
        "a sea|-|wall and a two|-|month delay",
        "e-mail the non-profit about anti-war re-runs",
        "$|2.5 million|, 1,200 people|, 45|% and .5 more",
        "at 10:30|pm on 3/4/2021 or 2021-03-04|, ring 555-010-1234",
        "the 3rd time in the 1990s and '80s",
        "Wait|... what|?! No|!! Fine|…",
        "one|--|two and three|—|four and|/|or five",
        "Dr. Lee of Acme Inc. left the U.S. at 5 p.m. on Jan. 3|, e.g. by car",
        "J. K. Moss lives at No. 5|, but said no|.",
        "pears etc|... and more",
        '(|"|Hello|,|" she said|.|)',
        "AT&T sent report_2.pdf w/ R&D &amp; more",
        "RT @city_desk|: #Dover|'s port is #1st|, not #|1",
        "thanks|@ann|@bob|, meet @|5|pm",
        "see https://t.example/a?b=1&c=d#e|, or (|www.example.org/x|)|.",
        "https://example.org/wiki/Mole_(animal)|.",
        "mail ann.lee+news@mail.example.org|. Or example.com|!",
        "https://t.example/a1|🔥",
        "leave|.|it there",
        "wow|🔥|🔥|👍🏽|👩‍👩‍👧|🇬🇧|🇫🇷|❤️|1️⃣|ok",
        "fine|:) sad :-( ha :D xD ;P love|<3 ^_^ -_-",
        "Note|:|Paris has 2|<|30",
        "cafe\u0301 naïve हिन्दी co\u00adoperate Acme|™",
    ],
)
def test_cuts(marked):
    assert words_of(marked.replace("|", "")) == marked.replace("|", " ").split()


def test_invisible_characters_are_no_words():
    assert words_of("\ufeffone\u200btwo \u200d \x00 three\u00a0four") == [
        "one",
        "two",
        "three",
        "four",
    ]


def test_repeated_chunks_get_their_own_offsets():
    assert [(word.start, word.end) for word in split_words(" no,  no,")] == [
        (1, 3),
        (3, 4),
        (6, 8),
        (8, 9),
    ]


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_every_visible_character_is_in_one_word(text):
    assert "".join(words_of(text)) == "".join(text.split())
