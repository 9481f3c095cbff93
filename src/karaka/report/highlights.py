"""What is stated most under each name, and in each busy period."""

from collections import Counter, defaultdict
from heapq import nlargest

import numpy as np

from karaka.report.illustrating import example, statement_label
from karaka.report.ledger import Ledger, Sample
from karaka.report.spellings import Spellings
from karaka.report.stories import choose_names, find_keywords, names_in, words_of
from karaka.report.tables import STATEMENTS, Highlight, Period, Report, Story, Timeline
from karaka.report.timeline import Periods

_CANDIDATES = 10_000
_MAX_STORIES = 30
_BUSY_PERIODS, _HIGHLIGHTS_A_PERIOD, _HIGHLIGHTS_A_STORY = 9, 3, 5


def add_highlights(
    report: Report,
    ledger: Ledger,
    periods: Periods | None,
    spread: list[tuple[bool, Sample]],
    spellings: Spellings,
) -> None:
    """Give the report its stories and its timeline. `spread` is from `Ledger.spread`."""
    rows = {row.key: row for table in STATEMENTS for row in report.tables[table][:_CANDIDATES]}
    statements = [s for stated, s in spread if stated and s.first_key.startswith(STATEMENTS)]
    names = choose_names(statements, spellings, min(report.options.top, _MAX_STORIES))
    period_of = periods.of_post if periods else np.full(report.totals.counted, -1)
    posts = np.bincount(period_of[period_of >= 0]).tolist()
    busy = set(nlargest(_BUSY_PERIODS, range(len(posts)), key=posts.__getitem__))

    # A group is a name, or the index of a period.
    counts: dict[str | int, Counter[str]] = defaultdict(Counter)
    surest: dict[tuple[str | int, str], Sample] = {}
    for post, sample in ledger.stated(rows) if names or busy else ():
        period, key = period_of.item(post), sample.first_key
        for group in (*names_in(sample.text, names), *[period] * (period in busy)):
            counts[group][key] += 1
            if surest.setdefault((group, key), sample).clarity < sample.clarity:
                surest[group, key] = sample

    def leading(group: str | int, most: int) -> list[Highlight]:
        counted = {key: count for key, count in counts[group].items() if count > 1}
        keys = nlargest(most, counted, key=lambda key: (counted[key], surest[group, key].clarity))
        # Where the model wavers over a role, two rows read alike.
        by_label: dict[str, Highlight] = {}
        for key in keys:
            sample = surest[group, key]
            label = statement_label(sample, spellings)
            by_label.setdefault(label, Highlight(rows[key], counted[key], label, example(sample)))
        return list(by_label.values())

    keywords = find_keywords(names, dict.fromkeys(sample.text for _, sample in spread), spellings)
    for name in names:
        if highlights := leading(name, _HIGHLIGHTS_A_STORY):
            title = spellings.full_name(name)
            words = [word for word in keywords[name] if word not in title.lower().split()]
            lead = example(_lead([surest[name, key] for key in counts[name]], words))
            report.stories.append(
                Story(title, list(map(spellings.restore, words)), lead, highlights)
            )
    if periods:
        timeline = [
            Period(label, posts[index], leading(index, _HIGHLIGHTS_A_PERIOD))
            for index, label in enumerate(periods.labels)
        ]
        report.timeline = Timeline(periods.unit, timeline, periods.outside)


def _lead(samples: list[Sample], keywords: list[str]) -> Sample:
    """The post that best sums up a story."""
    weights = {word: 1 / rank for rank, word in enumerate(keywords, 2)}
    return max(
        samples,
        key=lambda s: s.clarity + sum(weights.get(word, 0) for word in words_of(s.text)),
    )
