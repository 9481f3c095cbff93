"""How a gold predicate is used: as a verb, an auxiliary, a noun or an adjective."""

from karaka.document import Kind, Sentence

AUXILIARY_ROLESETS = frozenset(
    {"be.03", "become.03", "do.01", "get.24", "go.04", "have.01", "have.02", "use.03"}
)
# EWT gives the passive's "get" the roleset of "get angry", but no arguments.
_AUXILIARY_WHEN_BARE = "get.03"
_NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})


def predicate_kind(
    sentence: Sentence, index: int, roleset: str | None, has_arguments: bool
) -> Kind:
    """The kind of the word at `index`; a verb, unless the roleset, tags or tree say otherwise."""
    tag = sentence.tags[index] if sentence.tags else "VB"
    if roleset in AUXILIARY_ROLESETS or (
        not has_arguments and (tag == "MD" or roleset == _AUXILIARY_WHEN_BARE)
    ):
        return "auxiliary"
    if tag.startswith("NN"):
        return "noun"
    if tag.startswith("JJ"):
        return "adjective"
    if tag in ("VBN", "VBG"):
        return _participle_kind(sentence, index)
    return "verb"


def _participle_kind(sentence: Sentence, index: int) -> Kind:
    above = [phrase for phrase in sentence.tree or () if phrase.start <= index < phrase.end]
    if not above:
        return "verb"
    parent = above.pop()
    if parent.label == "ADJP":
        return "adjective"
    if parent.label in _NOUN_PHRASES:
        return "adjective" if _modifies_noun(sentence, index, parent.end) else "noun"
    # "a newly built house": a verb phrase that ends in the participle, before its noun.
    if parent.label == "VP" and parent.end == index + 1 and above:
        outer = above.pop()
        if outer.label == "ADJP":
            return "adjective"
        if outer.label in _NOUN_PHRASES and _has_own_noun(sentence, index + 1, outer.end):
            return "adjective"
    return "verb"


def _modifies_noun(sentence: Sentence, index: int, end: int) -> bool:
    """Whether a noun follows in the phrase, other than as in "the buying and sale"."""
    tags = (sentence.tags or ())[index + 1 : end]
    if tags[:1] == ("CC",) and len(tags) == 2:
        return False
    return any(tag.startswith("NN") or tag in ("CD", "VBG") for tag in tags)


def _has_own_noun(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a noun in the range lies outside every phrase within the range."""
    inner = [phrase for phrase in sentence.tree or () if start <= phrase.start < end]
    return any(
        tag.startswith("NN") and not any(phrase.start <= index < phrase.end for phrase in inner)
        for index, tag in enumerate((sentence.tags or ())[start:end], start)
    )
