"""The labelled examples of PropBank's frame files, as training sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from karaka.corpora.build.lemmas import ALIAS_POS, alias_words, fit_lemma, inflects
from karaka.corpora.propositions import Proposition, labelled_document, treebank_word
from karaka.corpora.rolesets import Roleset
from karaka.document import Constituent, Document, Frame, Kind

_TRACE = re.compile(r"\[*\*+(?:[\w?]+\*)?(?:-\d+)?\]*(?:-\d+)?|PRO-\d+")
_EDITORIAL_MARKS = re.compile(r"^\[+|\]+(?:-\w)?$|(?<=[a-z])-\d$")
_ROLE = re.compile(r"(?:[CR]-)?ARG(?:[0-6A]|M-[A-Z]{3})")
_NAME_SUFFIX = re.compile(r"\w-([vnj])(?![\w-])")
_KINDS: dict[str, Kind] = {"v": "verb", "n": "noun", "j": "adjective"}
_BEFORE_NOUN = frozenset({"a", "an", "the", "his", "its", "my", "our", "their", "your", "no"})
_SUPPLETIVE_FORMS = frozenset({"am", "is", "are", "was", "were", "'m", "'s", "'re", "ate", "went"})
_SHARED_LETTERS = 40
_SHORTEST_QUOTE = 12


def build_examples(
    rolesets: Iterable[tuple[Roleset, Element]], held_out: Iterable[Document]
) -> Iterator[Document]:
    """A document for each sentence that has a sound example and quotes nothing held out."""
    evaluation = _HeldOutText(held_out)
    frames: dict[str, dict[int, Frame]] = {}
    documents: dict[str, Document] = {}
    for roleset, element in rolesets:
        for example in element.iter("example"):
            document = _parse_example(example, roleset)
            if document and not evaluation.overlaps(document.text):
                (frame,) = document.frames
                documents.setdefault(document.text, replace(document, source=roleset.id))
                frames.setdefault(document.text, {}).setdefault(frame.predicate.start, frame)
    for number, (text, document) in enumerate(documents.items(), 1):
        merged = tuple(frame for _, frame in sorted(frames[text].items()))
        sentence = replace(document.sentences[0], frames=merged)
        yield replace(document, id=str(number), sentences=(sentence,))


class _HeldOutText:
    """Compares letters alone, since examples respace, trim and extend the sentences they quote."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._sentences = {_letters(document.text) for document in documents}
        self._joined = " ".join(self._sentences)
        self._windows = {window for text in self._sentences for window in _windows(text)}

    def overlaps(self, text: str) -> bool:
        letters = _letters(text)
        if len(letters) < _SHORTEST_QUOTE:
            return letters in self._sentences
        if len(letters) < _SHARED_LETTERS:
            return letters in self._joined
        return not self._windows.isdisjoint(_windows(letters))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _windows(letters: str) -> Iterator[str]:
    return (letters[i : i + _SHARED_LETTERS] for i in range(len(letters) - _SHARED_LETTERS + 1))


def _parse_example(example: Element, roleset: Roleset) -> Document | None:
    tokens = (example.findtext("text") or "").split()
    spans = _checked_spans(example, tokens)
    if spans is None:
        return None
    cleaned = _without_traces(tokens)
    words = [treebank_word(token) for token in cleaned if token]
    position = [0, *accumulate(bool(token) for token in cleaned)]
    spans = [
        Constituent(label, position[start], position[end])
        for label, start, end in spans
        if position[start] < position[end]
    ]
    predicate = [span.start for span in spans if span.label == "V"]
    if not predicate or len(predicate) == len(spans):
        return None
    head = predicate[0]
    if any(words[index] == "-" for index in predicate):
        return None
    document = labelled_document(words, [Proposition(head, None, roleset.id, spans)])
    (sentence,) = document.sentences
    (frame,) = sentence.frames
    kind = frame.kind
    if kind != "auxiliary":
        kind = _kind(example.get("name", ""), roleset, words, head, spans)
    if not _evokes(words[head].lower(), roleset):
        return None
    frame = replace(frame, kind=kind, lemma=fit_lemma(words[head], kind, roleset.id, roleset))
    return replace(document, sentences=(replace(sentence, frames=(frame,)),))


def _checked_spans(example: Element, tokens: list[str]) -> list[Constituent] | None:
    """The spans in order, or None if they overlap or their offsets do not give their text."""
    spans = []
    try:
        for rel in example.iterfind("propbank/rel"):
            indices = [int(index) for index in rel.get("relloc", "").split()]
            if _letters("".join(tokens[index] for index in indices)) != _letters(rel.text or ""):
                return None
            spans += [Constituent("V", index, index + 1) for index in indices]
        for arg in example.iterfind("propbank/arg"):
            start, end = int(arg.get("start", "")), int(arg.get("end", "")) + 1
            role = arg.get("type", "").replace("ARGM-PNC", "ARGM-PRP")
            quoted = _letters("".join(tokens[start:end])) == _letters(arg.text or "")
            if not (quoted and _ROLE.fullmatch(role)):
                return None
            spans.append(Constituent(role, start, end))
    except (ValueError, IndexError):
        return None
    spans.sort(key=lambda span: span.start)
    in_range = all(0 <= span.start < span.end <= len(tokens) for span in spans)
    return spans if in_range and all(a.end <= b.start for a, b in pairwise(spans)) else None


def _without_traces(tokens: list[str]) -> list[str]:
    """The tokens, with each trace emptied and the brackets that index its antecedent removed."""
    edited = tokens.count("[") != tokens.count("]") or any(
        _TRACE.fullmatch(token) or (len(token) > 1 and token.startswith("[")) for token in tokens
    )
    if not edited:
        return tokens
    return ["" if _TRACE.fullmatch(token) else _EDITORIAL_MARKS.sub("", token) for token in tokens]


def _evokes(form: str, roleset: Roleset) -> bool:
    """Whether the word may be a form of an alias. Some examples mark a neighbour instead."""
    initials = {lemma[:1] for pos in _KINDS for lemma in alias_words(roleset, pos)}
    return form[0] in initials or form in _SUPPLETIVE_FORMS


def _kind(
    name: str, roleset: Roleset, words: list[str], head: int, spans: list[Constituent]
) -> Kind:
    if suffix := _NAME_SUFFIX.search(name):
        return _KINDS[suffix[1]]
    form = words[head].lower()
    listed = [kind for kind in _KINDS.values() if alias_words(roleset, ALIAS_POS[kind])]
    fitting = [
        kind
        for pos, kind in _KINDS.items()
        if any(inflects(form, lemma, pos) for lemma in alias_words(roleset, pos))
    ]
    kinds = fitting or listed or ["verb"]
    like_a_noun = (head > 0 and words[head - 1].lower() in _BEFORE_NOUN) or any(
        span.label in ("ARGM-LVB", "ARGM-ADJ") for span in spans
    )
    return "noun" if like_a_noun and "noun" in kinds else kinds[0]
