"""From a model's propositions to frames: particles, negation, modals and light verbs."""

from collections.abc import Sequence

from karaka.document import Argument, Frame, Question, Sentence, Span
from karaka.models.calibration import Scaling
from karaka.models.lexicon import PARTICLE
from karaka.models.protocol import Labelled, Prediction, Proposition

# These belong to the verb group or to the discourse, whatever a model says.
UNASKED_ROLES = frozenset({"ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", PARTICLE})
_NEGATIVE_SUBJECTS = frozenset({"no", "nobody", "noone", "no-one", "none", "nothing", "neither"})
# "No more than ten died" and "no one but Ann came" do not deny the event.
_COMPARATIVES = frozenset({"more", "less", "fewer", "sooner", "later", "matter"})
_EXCEPTIONS = frozenset({"but", "except"})
_LIGHT_VERB_REACH = 8
_MODAL_SPELLINGS = {"ca": "can", "wo": "will", "'ll": "will", "ll": "will", "sha": "shall",
                    "'d": "would", "d": "would"}  # fmt: skip


def build_sentence(
    text: str,
    sentence: Sentence,
    prediction: Prediction,
    min_score: float | None = None,
    scaling: Scaling | None = None,
) -> Sentence:
    """The sentence with the predicted tags and frames."""
    by_word = {proposition.predicate: proposition for proposition in prediction.propositions}
    frames = tuple(
        _frame(text, sentence.words, proposition, by_word, min_score, scaling)
        for proposition in prediction.propositions
    )
    return Sentence(
        sentence.start,
        sentence.end,
        sentence.words,
        frames,
        prediction.tags,
        prediction.tree,
        sentence.predicates,
    )


def _frame(
    text: str,
    words: Sequence[Span],
    proposition: Proposition,
    by_word: dict[int, Proposition],
    min_score: float | None,
    scaling: Scaling | None,
) -> Frame:
    labelled = proposition.arguments
    # Negation and modal are read from every argument, so that `min_score` cannot flip a fact.
    evidence = labelled
    if noun := _light_verb_noun(proposition, by_word):
        evidence = labelled + noun.arguments
        labelled = _take_over(proposition, noun)
    arguments, particle = [], None
    for item in labelled:
        start, end = words[item.start].start, words[item.end - 1].end
        score = scaling(item.score) if scaling and item.score is not None else item.score
        if item.role == PARTICLE:
            particle = particle or Span(text[start:end], start, end)
        elif min_score is None or score is None or score >= min_score:
            question = _question(item, labelled)
            arguments.append(Argument(text[start:end], start, end, item.role, question, score))
    return Frame(
        words[proposition.predicate],
        proposition.kind,
        proposition.lemma,
        proposition.roleset,
        tuple(arguments),
        particle,
        _is_negated(words, proposition.predicate, evidence),
        _modal(words, evidence),
    )


def _question(item: Labelled, siblings: list[Labelled]) -> Question | None:
    role = item.role or ""
    if role in UNASKED_ROLES or role.startswith("R-"):
        return None
    if role.startswith("C-"):
        heads = [other for other in siblings if other.role == role[2:] and other.start < item.start]
        if heads:
            return _question(heads[-1], siblings)
    return item.question


def _light_verb_noun(verb: Proposition, by_word: dict[int, Proposition]) -> Proposition | None:
    for item in verb.arguments:
        if item.role == "ARGM-PRR":
            for index in range(item.end - 1, item.start - 1, -1):
                if index in by_word:
                    return by_word[index]
    # A tree has no phrase for the bare noun, so there only the noun points to its verb.
    for index in range(verb.predicate + 1, verb.predicate + _LIGHT_VERB_REACH):
        if (noun := by_word.get(index)) and any(
            item.role == "ARGM-LVB" and item.start == verb.predicate for item in noun.arguments
        ):
            return noun
    return None


def _take_over(verb: Proposition, noun: Proposition) -> list[Labelled]:
    """A light verb's arguments, with the noun's answers that they leave room for."""
    taken = [(item.start, item.end) for item in verb.arguments]
    taken.append((verb.predicate, verb.predicate + 1))
    link = next((item.score for item in noun.arguments if item.role == "ARGM-LVB"), None)
    itself = Labelled(noun.predicate, noun.predicate + 1, None, "what", link)
    inherited = [
        item._replace(role=None, question=question)
        for item in (*noun.arguments, itself)
        if (question := _question(item, noun.arguments))
        and all(item.end <= start or end <= item.start for start, end in taken)
    ]
    return sorted(verb.arguments + inherited, key=lambda item: item.start)


def _is_negated(words: Sequence[Span], predicate: int, arguments: list[Labelled]) -> bool:
    for item in arguments:
        first = words[item.start].text.lower()
        following = words[item.start + 1].text.lower() if item.start + 1 < len(words) else ""
        if item.role == "ARGM-NEG" or (first == "never" and item.question != "what"):
            if following != "only":
                return True
        elif (
            first in _NEGATIVE_SUBJECTS
            and item.end <= predicate
            and item.question in ("who", "what")
            and following not in _COMPARATIVES
            and following != "."  # "No. 10 said"
            and not any(word.text.lower() in _EXCEPTIONS for word in words[item.start : item.end])
        ):
            return True
    return False


def _modal(words: Sequence[Span], arguments: list[Labelled]) -> str | None:
    for item in arguments:
        if item.role == "ARGM-MOD":
            modal = words[item.start].text.lower().replace("’", "'")
            return _MODAL_SPELLINGS.get(modal, modal)
    return None
