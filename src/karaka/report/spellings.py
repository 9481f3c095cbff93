"""How the posts capitalise words: to show folded answers as people write them, and find names."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from karaka.report.folding import fold_word, tokens

_HEADLINE_CAPITALS = 0.6
_NAME_PART_SHARE = 0.6


class Spellings:
    def __init__(self, texts: Iterable[str]) -> None:
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        # Of each pair of words whose second has a capital, the forms of the first.
        self._before: dict[str, Counter[str]] = defaultdict(Counter)
        self._opens_name: Counter[str] = Counter()
        self._last_resort: dict[str, str] = {}
        for text in texts:
            words = tokens(text.replace(". ", "; "))
            plain = [word for word in words if word[0].isalpha()]
            # A capital says nothing in a headline, or at the start of a sentence.
            is_headline = sum(word[0].isupper() for word in plain) > _HEADLINE_CAPITALS * len(plain)
            for previous, word in pairwise([":", *words]):
                folded = fold_word(word)
                if is_headline or not previous.lstrip("#").isalnum():
                    self._last_resort[folded] = word.removeprefix("#")
                    continue
                self._forms[folded][word] += 1
                if word[0].isupper():
                    self._before[folded][previous] += 1
                    self._opens_name[previous.lower()] += previous[0].isupper()

    def is_name(self, word: str) -> bool:
        """Whether a folded word mostly has a capital or a hash, and stands alone."""
        forms = self._forms.get(word)
        if forms is None or len(word) < 3 or forms[word] * 2 >= forms.total():
            return False
        return not self.opens_names(word)

    def opens_names(self, word: str) -> bool:
        """Whether a word with a capital is mostly the start of a longer name, as "New" is."""
        forms = self._forms.get(word, Counter())
        marked = forms.total() - forms[word]
        return marked > forms[word] and self._opens_name[word] > _NAME_PART_SHARE * marked

    def full_name(self, word: str) -> str:
        """A name as written, after the word that usually opens it: "New York" for "york"."""
        before, name = self._before.get(word), self._usual(word)
        if before:
            opening, count = before.most_common(1)[0]
            if opening[0].isupper() and count >= _NAME_PART_SHARE * before.total():
                return f"{opening} {name}"
        return name

    def restore(self, folded: str) -> str:
        words = folded.split()
        shown = [self._usual(word).removeprefix("#") for word in words]
        for index, (word, following) in enumerate(pairwise(words)):
            before = self._before.get(following)
            if (
                before
                and self._usual(following)[0].isupper()
                and before[word.capitalize()] > before[word]
            ):
                shown[index] = word.capitalize()
        return " ".join(shown)

    def _usual(self, word: str) -> str:
        forms = self._forms.get(word)
        if not forms:
            return self._last_resort.get(word, word)
        return word if forms[word] * 2 >= forms.total() else forms.most_common(1)[0][0]
