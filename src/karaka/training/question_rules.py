"""The questions that a PropBank argument may answer, by its role, function tag, voice and words.

The rules label training data only. Where they are unsure they name several questions, and the
network settles the case from corpora that label questions directly.
"""

import re
from collections.abc import Mapping

from karaka.corpora.rolesets import Roleset
from karaka.document import Argument, Frame, Question, Sentence

Possible = tuple[Question | None, ...]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MODIFIERS: dict[str, Possible] = {
    "ARGM-TMP": ("when",),
    "ARGM-LOC": ("where",),
    "ARGM-DIR": ("where",),
    "ARGM-MNR": ("how",),
    "ARGM-CAU": ("why",),
    "ARGM-PRP": ("why",),
    "ARGM-PNC": ("why",),
    "ARGM-COM": ("what",),
    "ARGM-PRR": ("what",),
    "ARGM-GOL": ("what", "where"),
    "ARGM-PRD": ("what", "how", None),
    "ARGM-REC": ("what", "how", None),
    "ARGM-EXT": (None, "what", "how"),
}
_PLACE_PREPOSITIONS = _words(
    "in at on into onto inside outside near under over behind across through along around "
    "between within above below beside toward towards off out up down throughout upon beyond "
)
_PREPOSITIONS = _PLACE_PREPOSITIONS | _words(
    "to from with by for of about as against like than via without after before during "
)
_PLACE_ADVERBS = _words(
    "here there home where away back abroad somewhere anywhere everywhere nowhere elsewhere "
    "overseas downtown upstairs downstairs north south east west "
)
_PEOPLE = _words(
    "me you him her us them everyone someone anyone myself yourself himself herself people "
)
_PLACE_DESCRIPTION = re.compile(
    r"locat|place|destination|(start|end)\w*[ -]point|path|where|direction"
)
_ALWAYS_DOERS = frozenset({"ARG0", "ARGA"})


def possible_questions(
    sentence: Sentence, frame: Frame, argument: Argument, rolesets: Mapping[str, Roleset]
) -> Possible:
    """The questions that the argument may answer; None stands for no question."""
    role = argument.role or ""
    if role.startswith("R-"):
        return (None,)
    if role.startswith("C-"):
        head = next((other for other in frame.arguments if other.role == role[2:]), None)
        return possible_questions(sentence, frame, head, rolesets) if head else ("what",)
    start, end = sentence.word_range(argument)
    words = [word.text.lower() for word in sentence.words[start:end]]
    if role == "ARGM-ADV":
        return _adverbial(words)
    if role.startswith("ARGM"):
        return _MODIFIERS.get(role, (None,))
    if role in _ALWAYS_DOERS:
        return ("who",)
    if doer := _as_doer(sentence, frame, argument, words):
        return doer
    roleset = rolesets.get(frame.roleset or "")
    described = roleset.roles.get(role) if roleset else None
    tag, description = (described.function_tag, described.description) if described else ("", "")
    return _participant(frame, words, tag, bool(_PLACE_DESCRIPTION.search(description.lower())))


def _adverbial(words: list[str]) -> Possible:
    if len(words) == 1 or words[0] in ("if", "although", "though", "unless", "even", "despite"):
        return (None,)
    return (None, "what", "when", "where", "why", "how")


def _as_doer(sentence: Sentence, frame: Frame, argument: Argument, words: list[str]) -> Possible:
    """Whether a numbered argument is the subject of an active verb, or a passive's agent."""
    if any(other.role in _ALWAYS_DOERS for other in frame.arguments):
        return ()
    numbered = [
        other
        for other in frame.arguments
        if re.fullmatch(r"ARG\d", other.role or "") and not _is_oblique(other)
    ]
    before = [other for other in numbered if other.end <= frame.predicate.start]
    if frame.roleset == "be.01":
        if argument.role != "ARG1":
            return ()
        # "It is hard to say": a dummy subject answers nothing, and the clause after it is what.
        is_clause = len(words) > 2 and words[0] in ("to", "that", "for", "if", "when", "how")
        if argument.start < frame.predicate.start:
            return ("who", None) if words == ["it"] else ("who",)
        return ("what",) if is_clause else ("who", "what")
    if frame.kind == "noun":
        return ()
    if frame.kind == "adjective":
        is_participle = frame.predicate.text.lower().endswith(("ed", "en"))
        return ("who",) if before and argument is before[0] and not is_participle else ()
    is_subject = bool(before) and argument is min(before, key=lambda other: other.role or "")
    if sentence.tags is None:
        is_agent = words[0] == "by"
        return ("who", "what", "how") if is_agent else ("who", "what") if is_subject else ()
    index = sentence.word_range(frame.predicate)[0]
    if _is_passive(sentence, frame, index):
        return ("who",) if words[0] == "by" and not words[-1].endswith("ing") else ()
    if not is_subject:
        return ()
    # In "work to do" the noun is the object; in "prices began to fall", the subject.
    return ("who", "what") if index and sentence.tags[index - 1] == "TO" else ("who",)


def _is_oblique(argument: Argument) -> bool:
    first = argument.text.partition(" ")[0].lower()
    return first in _PREPOSITIONS - {"about", "around", "over", "up", "as"}  # "about ten men"


def _is_passive(sentence: Sentence, frame: Frame, index: int) -> bool:
    assert sentence.tags is not None
    if sentence.tags[index] != "VBN" or frame.lemma in ("be", "become", "go", "come"):
        return False
    for earlier in reversed(sentence.frames):
        if earlier.kind == "auxiliary" and earlier.predicate.end <= frame.predicate.start:
            return earlier.lemma != "have" or index - sentence.word_range(earlier.predicate)[0] > 4
    return True


def _participant(frame: Frame, words: list[str], tag: str, names_place: bool) -> Possible:
    first = words[0]
    if first in _PLACE_ADVERBS and (len(words) == 1 or words[1] in _PREPOSITIONS):
        return ("where",)
    if tag == "TMP":
        return ("when", "what")
    if first in ("how", "why", "when") and len(words) == 1:
        return ("what", "how", "why", "when")
    if first not in _PREPOSITIONS:
        if first == "because":
            return ("why",)
        return {"MNR": ("what", "how"), "CAU": ("what", "why")}.get(tag, ("what",))  # type: ignore[return-value]
    if frame.lemma == "be":
        if first in ("in", "at", "on", "near", "inside", "outside", "from", "behind"):
            return ("where", "when")
        return ("what", "where", "when") if first in _PLACE_PREPOSITIONS else ("what",)
    if tag == "MNR" and first in ("with", "by", "via", "through"):
        return ("how",)
    if tag in ("CAU", "PRP") and first in ("for", "to", "from", "of", "over"):
        return ("why", "what")
    if first in _PLACE_PREPOSITIONS or first in ("to", "from"):
        if len(words) == 2 and words[1] in _PEOPLE:
            return ("what",)
        if tag == "LOC" or (names_place and tag in ("DIR", "GOL", "SRC")):
            return ("where",)
        if names_place or not tag or tag in ("DIR", "GOL", "SRC"):
            return ("where", "what")
    return ("what", "how") if first in ("with", "by") and tag not in ("COM", "PPT") else ("what",)
