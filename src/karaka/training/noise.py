"""Rewriting a labelled sentence as people type it, so that a model learns to ignore the typing."""

from collections.abc import Callable
from random import Random

from karaka.training.examples import Example

Words = list[tuple[int | None, str]]

_SPELLINGS = {
    "you": ["u", "ya"], "your": ["ur", "yr"], "are": ["r"], "before": ["b4"], "to": ["2"],
    "for": ["4"], "because": ["bc", "cuz", "cos", "cause", "b/c"], "with": ["w/", "w", "wit"],
    "without": ["w/o"], "people": ["ppl"], "please": ["pls", "plz"], "and": ["&", "n"],
    "tonight": ["2nite", "tonite"], "tomorrow": ["tmrw", "2moro"], "today": ["2day"],
    "about": ["abt", "bout"], "though": ["tho"], "through": ["thru"], "really": ["rly"],
    "what": ["wat", "wut"], "the": ["da", "teh"], "that": ["dat"], "be": ["b"], "see": ["c"],
    "why": ["y"], "them": ["em"], "until": ["til", "till"], "something": ["smth"],
    "love": ["luv"], "just": ["jus"], "government": ["govt"], "at": ["@"], "was": ["wuz"],
}  # fmt: skip
_ASIDES = ["lol", "lmao", "haha", "smh", "omg", "tbh", "ugh", "wtf", "rofl", "idk", "yo", "um"]
_TOPICS = ["news", "breaking", "fail", "love", "tbt", "help", "storm", "vote", "sad", "music"]
_LABELS = ["BREAKING", "UPDATE", "Video", "WATCH", "Report", "Photos", "Just in", "LIVE"]
_PLACES = ["LONDON", "WASHINGTON", "NEW YORK", "PARIS", "TOKYO", "CAIRO", "SYDNEY", "Nairobi"]
_AGENCIES = ["Reuters", "AP", "AFP", "CNN", "UPI", "Xinhua"]
_MONTHS = ["Jan", "Feb.", "March", "April", "June", "July", "Sept", "Oct.", "Nov", "Dec."]
_EMOJI, _LINK, _MENTION = "😂", "http://example.com", "@user"


def add_noise(example: Example, rng: Random) -> Example:
    """The example after a random few of the rewrites below. Its labels follow its words."""
    words: Words = list(enumerate(example.words))
    for probability, rewrite in _REWRITES:
        if rng.random() < probability:
            words = rewrite(words, example, rng) or words
    return example.rewritten(words)


def run_on(first: Example, second: Example, rng: Random) -> Example:
    """Two sentences with no full stop between them, as a splitter leaves them in a post."""
    words = _without_full_stop(list(enumerate(first.words)), first, rng)
    if rng.random() < 0.4:
        words.append((None, rng.choice([",", "...", "-", _EMOJI, "lol"])))
    return first.rewritten(words).followed_by(second)


def _tag(example: Example, index: int | None) -> str:
    return "" if index is None else example.tags[index] or ""


def _as_headline(words: Words, example: Example, rng: Random) -> Words:
    forms = {word.lower() for _, word in words}
    if forms & {"i", "you", "we", "n't", "?"}:
        return words
    droppable = {"is", "are", "was", "were"}
    if "been" in forms:  # an active perfect without its "has" would read as a passive
        droppable |= {"has", "have", "been"}
    auxiliaries = {p.index for p in example.predicates if p.roleset in ("be.03", "have.01")}
    kept = [
        (index, word)
        for index, word in words
        if word.lower() not in ("a", "an", "the")
        and not (index in auxiliaries and word.lower() in droppable)
    ]
    return _without_full_stop(kept, example, rng)


def _without_full_stop(words: Words, example: Example, rng: Random) -> Words:
    return words[:-1] if len(words) > 1 and not words[-1][1].strip(".!?") else words


def _without_commas(words: Words, example: Example, rng: Random) -> Words:
    return [item for item in words if item[1] != ","]


def _without_apostrophes(words: Words, example: Example, rng: Random) -> Words:
    return [(index, word.replace("'", "").replace("’", "") or word) for index, word in words]


def _respelled(words: Words, example: Example, rng: Random) -> Words:
    def respell(index: int | None, word: str) -> str:
        if word.lower() in _SPELLINGS and rng.random() < 0.5:
            return rng.choice(_SPELLINGS[word.lower()])
        if _tag(example, index) == "VBG" and rng.random() < 0.2:
            return word.removesuffix("g")
        if len(word) > 4 and _tag(example, index)[:2] in ("NN", "JJ", "RB") and rng.random() < 0.05:
            at = rng.randrange(1, len(word))
            return word[:at] + rng.choice(["", word[at] * 3]) + word[at + 1 :]
        return word

    return [(index, respell(index, word)) for index, word in words]


def _with_tags_inside(words: Words, example: Example, rng: Random) -> Words:
    def tagged(index: int | None, word: str) -> str:
        tag = _tag(example, index)
        if index is None or not word.isalpha() or not tag.startswith("NN"):
            return word
        if tag == "NNP" and rng.random() < 0.5:
            alone = (
                "NNP" not in example.tags[max(index - 1, 0) : index] + example.tags[index + 1 :][:1]
            )
            return _MENTION if alone and rng.random() < 0.5 else "#" + word
        return "#" + word if rng.random() < 0.1 else word

    return [(index, tagged(index, word)) for index, word in words]


def _with_opening(words: Words, example: Example, rng: Random) -> Words:
    date = f", {rng.choice(_MONTHS)} {rng.randint(1, 28)} " if rng.random() < 0.5 else ""
    opening = rng.choice(
        [
            f"RT {_MENTION} :",
            f"RT {_MENTION} :",
            _MENTION,
            f"{_MENTION} {_MENTION}",
            _EMOJI,
            f"{_EMOJI} {_EMOJI}",
            rng.choice(_ASIDES),
            f"#{rng.choice(_TOPICS)}",
            f"{rng.choice(_LABELS)} :",
            f"{rng.choice(_PLACES)} {date}( {rng.choice(_AGENCIES)} ) {rng.choice(['-', '--'])}",
        ]
    )
    return [*((None, word) for word in opening.split()), *words]


def _with_ending(words: Words, example: Example, rng: Random) -> Words:
    topic = rng.choice([word for _, word in words if word.isalpha()] + _TOPICS)
    endings = [_EMOJI, _EMOJI, _LINK, _LINK, f"#{topic}", f"#{rng.choice(_TOPICS)}"]
    endings += [rng.choice(_ASIDES), rng.choice([f"via {_MENTION}", "...", "!!!"])]
    added = " ".join(rng.sample(endings, rng.choice([1, 1, 2, 3]))).split()
    if rng.random() < 0.7:
        words = _without_full_stop(words, example, rng)
    return [*words, *((None, word) for word in added)]


def _with_emoji_inside(words: Words, example: Example, rng: Random) -> Words:
    at = rng.randrange(len(words) + 1)
    return [*words[:at], (None, _EMOJI), *words[at:]]


def _recased(words: Words, example: Example, rng: Random) -> Words:
    recase = rng.choice([str.lower, str.lower, str.upper, str.capitalize])
    return [(index, recase(word)) for index, word in words]


_REWRITES: list[tuple[float, Callable[[Words, Example, Random], Words]]] = [
    (0.15, _as_headline),
    (0.3, _without_full_stop),
    (0.1, _without_commas),
    (0.3, _without_apostrophes),
    (0.25, _respelled),
    (0.25, _with_tags_inside),
    (0.05, _with_emoji_inside),
    (0.45, _recased),
    (0.3, _with_opening),
    (0.35, _with_ending),
]
