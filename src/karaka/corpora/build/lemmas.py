"""A predicate's own lemma, for corpora that give only its roleset."""

import re

from karaka.corpora.rolesets import Roleset
from karaka.document import Kind

ALIAS_POS: dict[Kind, str] = {"verb": "v", "auxiliary": "v", "noun": "n", "adjective": "j"}
_ENDINGS = {"v": ("s", "ed", "ing", "in", "en"), "n": ("s",), "j": ("er", "est")}


def alias_words(roleset: Roleset, pos: str) -> list[str]:
    """The first word of each alias that has this part of speech."""
    return [alias.lemma.split("_")[0].lower() for alias in roleset.aliases if alias.pos == pos]


def inflects(form: str, lemma: str, pos: str) -> bool:
    """Whether the form is the lemma or one of its regular inflections."""
    stems = {lemma, lemma + "e", lemma + lemma[-1:], lemma.removesuffix("e")}
    stems |= {re.sub("y$", ending, lemma) for ending in ("i", "ie")} | {re.sub("ie$", "y", lemma)}
    return form == lemma or any(form == stem + end for stem in stems for end in _ENDINGS[pos])


def _shared_prefix(first: str, second: str) -> int:
    return max(length for length in range(len(first) + 1) if second.startswith(first[:length]))


def fit_lemma(form: str, kind: Kind, roleset_id: str, roleset: Roleset | None) -> str:
    """The alias that the form inflects; failing that, the nearest verb, or the form itself."""
    form = form.lower()
    pos = ALIAS_POS[kind]
    aliases = {each: alias_words(roleset, each) if roleset else [] for each in _ENDINGS}
    stem = roleset_id.rpartition(".")[0].split("_")[0].lower()
    verbs = aliases["v"] or [stem]
    # Participles that serve as adjectives or nouns keep their verb's lemma, unless listed.
    for each, lemmas in ((pos, aliases[pos]), ("v", verbs)):
        if fitting := [lemma for lemma in lemmas if inflects(form, lemma, each)]:
            if each != pos and kind == "noun" and form.endswith("ing"):
                return form
            return max(fitting, key=lambda lemma: (lemma == form, _shared_prefix(form, lemma)))
    if pos == "v":
        nearest = max(verbs, key=lambda lemma: (_shared_prefix(form, lemma), lemma == stem))
        return stem if stem in verbs and _shared_prefix(form, nearest) < 2 else nearest
    return re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", form)) if kind == "noun" else form
