import pytest

from karaka.text import split_words
from karaka.text.posts import word_class

EXAMPLES = {
    "mention": ["@ann", "@Ann_Lee2", "@4tea", "@zoë"],
    "hashtag": ["#news", "#2021floods", "#día"],
    "link": ["https://t.example/a1", "www.example.org", "example.com/a", "ann@example.org"],
    "emoji": ["🔥", "👍🏽", "👩‍👩‍👧", "🇬🇧", "❤️", "#️⃣", ":)", ":-(", ";P", "xD", "<3", "^_^"],
    None: ["news", "x", "@", "#", "U.S.", "2.5", "10:30", "...", ":", "©", "e-mail", "n't"],
}


@pytest.mark.parametrize(
    ("word", "expected"), [(word, kind) for kind, words in EXAMPLES.items() for word in words]
)
def test_a_word_is_whole_and_has_its_class(word, expected):
    assert word_class(word) == expected
    assert [span.text for span in split_words(word)] == [word]


def test_an_empty_word_has_no_class():
    assert word_class("") is None
