"""Building a model's lexicon from its training data and the frame files."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from karaka.corpora.rolesets import Roleset
from karaka.document import Constituent
from karaka.models.lexicon import PARTICLE, POS_LETTERS, Lexicon, lemma_rule, word_form
from karaka.training.examples import Example

_RARE = 3


def span_labels(tree: Sequence[Constituent]) -> dict[tuple[int, int], str]:
    """One label for each span of a tree; a unary chain is joined with '+'."""
    labels: dict[tuple[int, int], str] = {}
    for label, start, end in tree:
        labels[start, end] = f"{labels[start, end]}+{label}" if (start, end) in labels else label
    return labels


def build_lexicon(examples: Iterable[Example], rolesets: Mapping[str, Roleset]) -> Lexicon:
    tags, roles = {"MD"}, {PARTICLE}
    lemmas: Counter[tuple[str, str]] = Counter()
    phrases: Counter[str] = Counter()
    # (lemma, roleset, particle) to the parts of speech in which the lemma has that roleset.
    uses: dict[tuple[str, str, str], set[str]] = {}
    for roleset in rolesets.values():
        for alias, pos in roleset.aliases:
            lemma, *rest = alias.lower().replace(" ", "_").split("_")
            uses.setdefault((lemma, roleset.id, rest[-1] if rest else ""), set()).add(pos)
    listed = {(lemma, name) for lemma, name, _ in uses}
    for example in examples:
        tags.update(tag for tag in example.tags if tag)
        phrases.update(span_labels(example.tree or ()).values())
        for predicate in example.predicates:
            roles.update(role for span in predicate.spans for role in span.roles)
            if not predicate.lemma:
                continue
            lemmas[word_form(example.words[predicate.index]), predicate.lemma] += 1
            if not predicate.roleset:
                continue
            # The corpus may use a roleset, or a word for one, that the frame files lack.
            key = (predicate.lemma, predicate.roleset, "")
            if key not in uses and key[:2] not in listed:
                key = (*key[:2], predicate.roleset.rpartition(".")[0].partition("_")[2])
            elif key not in uses:
                continue
            kinds = example.kinds[predicate.index]
            uses.setdefault(key, set()).update(v for k, v in POS_LETTERS.items() if k in kinds)

    names = sorted({name for _, name, _ in uses})
    numbers = {name: number for number, name in enumerate(names)}
    senses: dict[str, list[list]] = {}
    for (lemma, name, particle), letters in sorted(uses.items()):
        senses.setdefault(lemma, []).append([numbers[name], "".join(sorted(letters)), particle])
    return Lexicon(
        tags=sorted(tags),
        roles=sorted(roles),
        phrases=sorted({"X", *(label for label, n in phrases.items() if n >= _RARE)}),
        lemma_rules=[list(rule) for rule in sorted(_lemma_rules(lemmas))],
        rolesets=names,
        function_tags=[_function_tags(rolesets.get(name)) for name in names],
        senses=senses,
    )


def _lemma_rules(lemmas: Counter[tuple[str, str]]) -> set[tuple[str, str]]:
    """The rules of (form, lemma) pairs, but for rare ones that look like labelling slips."""
    rules = {("", "")}
    for (form, lemma), count in lemmas.items():
        removed, added = lemma_rule(form, lemma)
        if count >= _RARE or (form[:1] == lemma[:1] and len(added) <= len(removed) <= 5):
            rules.add((removed, added))
    return rules


def _function_tags(roleset: Roleset | None) -> str:
    roles = roleset.roles.items() if roleset else ()
    return " ".join(f"{name.removeprefix('ARG')}:{role.function_tag}" for name, role in roles)
