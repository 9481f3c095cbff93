"""The names around which posts tell the same things, which parts one story from another."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from karaka.report.folding import is_function_word
from karaka.report.ledger import Sample
from karaka.report.spellings import Spellings

_KEYWORDS = 5
# A keyword is this many times more frequent in a story's posts than in the others.
_MIN_LIFT = 3
_TELLING_STATEMENTS = 5
# A name is passed over if this much of what it tells is told under an earlier one.
_MAX_OVERLAP = 0.3
_WORD = re.compile(r"(?<![\w@/])\w+")
_LINK = re.compile(r"https?:\S*")


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(_LINK.sub("", text.lower())))


def names_in(text: str, names: Collection[str]) -> Collection[str]:
    """The names that are words of the text. Most texts have none, and are passed over quickly."""
    lower = text.lower()
    return words_of(text).intersection(names) if any(map(lower.__contains__, names)) else ()


def choose_names(statements: list[Sample], spellings: Spellings, most: int) -> list[str]:
    """The names whose posts most often agree on a statement, each with a story of its own."""
    events_of: dict[str, set[int]] = defaultdict(set)
    for index, sample in enumerate(statements):
        for word in filter(spellings.is_name, words_of(sample.text)):
            events_of[word].add(index)

    def agreement(name: str) -> float:
        # The roots keep one much-copied headline from passing for a story.
        counts = Counter(statements[index].first_key for index in events_of[name])
        leading = [count for _, count in counts.most_common(_TELLING_STATEMENTS) if count > 1]
        return sum(count**0.5 for count in leading) * len(events_of[name]) ** 0.5

    scores = {name: agreement(name) for name in sorted(events_of)}
    names: list[str] = []
    told: set[int] = set()
    for name in sorted(scores, key=scores.__getitem__, reverse=True):
        if not scores[name] or len(names) == most:
            break
        if len(events_of[name] & told) < _MAX_OVERLAP * len(events_of[name]):
            names.append(name)
            told |= events_of[name]
    return names


def find_keywords(
    names: list[str], texts: Iterable[str], spellings: Spellings
) -> dict[str, list[str]]:
    """For each name, the frequent words that set its posts apart, which are often nouns."""
    everywhere: Counter[str] = Counter()
    beside: dict[str, Counter[str]] = {name: Counter() for name in names}
    total = 0
    for words in map(words_of, texts):
        total += 1
        everywhere.update(words)
        for name in words.intersection(names):
            beside[name].update(words)

    def keywords(name: str) -> list[str]:
        counts, posts = beside[name], beside[name][name]
        telling = [
            word
            for word, count in counts.items()
            if count > 1 and len(word) > 2 and word != name and not is_function_word(word)
            and count * (total - posts) >= _MIN_LIFT * posts * (everywhere[word] - count)
        ]  # fmt: skip
        by_stem: dict[str, str] = {}
        for word in sorted(telling, key=lambda word: (-counts[word], word)):
            if not spellings.opens_names(word):
                by_stem.setdefault(word.removesuffix("s")[:5], word)
        return list(by_stem.values())[:_KEYWORDS]

    return {name: keywords(name) for name in names}
