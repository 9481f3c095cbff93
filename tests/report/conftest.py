"""Results with known frames, so that the counts do not depend on a model."""

import re

import pytest

from karaka.document import Argument, Document, Frame, Sentence, Span
from karaka.report import ReportOptions, Stance, count_results

QUESTION_OF_ROLE = {
    "ARG0": "who", "ARG1": "what", "ARG2": "what", "PRR": "what", "LOC": "where", "CAU": "why",
}  # fmt: skip


def build(text, *events, tags=None, **fields):
    """One sentence. An event has V="form/lemma", a phrase for each role, and frame fields."""

    def find(phrase):
        return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text).span()

    def frame(event):
        form, _, lemma = event["V"].partition("/")
        arguments = [
            Argument(phrase, *find(phrase), role if "ARG" in role else f"ARGM-{role}", question, 1)
            for role, phrase in event.items()
            if role.isupper() and role != "V"
            for question in [QUESTION_OF_ROLE.get(role)]
        ]
        return Frame(
            Span(form, *find(form)),
            lemma=lemma or form.lower(),
            arguments=tuple(sorted(arguments, key=lambda argument: argument.start)),
            **{name: value for name, value in event.items() if name.islower()},
        )

    words = tuple(Span(match[0], *match.span()) for match in re.finditer(r"\w+", text))
    tagged = tags and tuple(tags.get(word.text, "NN") for word in words)
    sentence = Sentence(0, len(text), words, tuple(map(frame, events)), tagged)
    return Document(text, (sentence,), **fields)


@pytest.fixture
def post():
    return build


@pytest.fixture
def said():
    """A post that is one plain triple, and then some other words."""

    def make(actor, verb, target, tail="", **fields):
        event = {"V": f"{verb}ed/{verb}", "ARG0": actor, "ARG1": target}
        return build(f"{actor} {verb}ed {target} {tail}".strip(), event, **fields)

    return make


@pytest.fixture
def count():
    return lambda *posts, **options: count_results(posts, ReportOptions(**options))


@pytest.fixture
def stated():
    """A table's stated counts, by its rows' parts joined with bars."""
    return lambda report, table: {
        "|".join(row.parts): row.counts[Stance.stated] for row in report.tables[table]
    }
