"""One row of the page: its count and label, opening on its wordings and posts."""

from html import escape
from pathlib import PurePath

from karaka.report.repeats import retweet_prefix_length
from karaka.report.tables import STATEMENTS, Example, Highlight, Report, Row, Stance
from karaka.views.html import render_event


def text_markup(text: str) -> str:
    """A user's text, set apart so that a right-to-left word cannot reorder its neighbours."""
    return f"<bdi>{escape(text)}</bdi>"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def render_row(report: Report, row: Row, stance: Stance, largest: int) -> str:
    """The row under one stance, with a bar as long as its share of `largest`."""
    shown = report.illustrations[row.key, stance]
    others = [other for other in Stance if other != stance and row.counts[other]]
    flag = _flag(stance) if stance else ""
    beside = " · ".join(f"{row.counts[other]:,}&nbsp;{other.name}" for other in others)
    if row.table in STATEMENTS:
        gist = quote(shown.examples[0])
    else:
        gist = " · ".join(map(text_markup, shown.statements or shown.wordings[:3]))
    examples = [_example(report, example, stance) for example in shown.examples]
    examples += [
        _example(report, report.illustrations[row.key, other].examples[0], other)
        for other in others
    ]
    wordings = " · ".join(map(text_markup, shown.wordings))
    wordings = wordings and f'<p class="note">Written as: {wordings}</p>'
    label = f"{flag}{_label(shown.label)} <small>{beside}</small>"
    return _details(row.counts[stance], largest, label, gist, wordings + "".join(examples))


def render_groups(report: Report, groups: dict[str, list[Highlight]]) -> str:
    """Stories or periods side by side, each under its heading, which is already markup."""
    largest = max((items[0].stated for items in groups.values()), default=1)

    def row(item: Highlight) -> str:
        post = _example(report, item.example, Stance.stated)
        return _details(item.stated, largest, _label(item.label), "", post)

    cells = (f"<div>{heading}{''.join(map(row, items))}</div>" for heading, items in groups.items())
    return f'<div class="groups">{"".join(cells)}</div>'


def _details(count: int, largest: int, label: str, gist: str, posts: str) -> str:
    # Without its ×, "23" beside "people killed" reads as a death toll.
    return (
        f'<details class="row" style="--digits:{len(f"{largest:,}")}"><summary>'
        f'<span class="count">{count:,}<small>×</small>'
        f'<i style="width:{count / largest:.0%}"></i></span><span class="label">{label}</span>'
        f'<span class="gist">{gist}</span></summary><div class="posts karaka">{posts}</div>'
        "</details>\n"
    )


def quote(example: Example) -> str:
    """A post at a glance, without its links and its "RT @name:"."""
    words = example.text[retweet_prefix_length(example.text) :].split()
    return f"“{text_markup(' '.join(word for word in words if not word.startswith('http')))}”"


def _label(label: str) -> str:
    return f"<b>{text_markup(label).replace(' …', '&nbsp;…')}</b>"


def _flag(stance: Stance) -> str:
    return f'<span class="flag {stance.name}">{stance.name}</span> '


def _example(report: Report, example: Example, stance: Stance) -> str:
    frame, text = example.frame, example.text
    spans = [frame.predicate, *frame.arguments, *filter(None, [frame.particle])]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    source = len(report.sources) > 1 and example.source and PurePath(example.source).name
    notes = [f"id {example.id}", source, example.date]
    return (
        f'<blockquote><div dir="ltr">{escape(text[:start])}{render_event(text, frame)}'
        f"{escape(text[end:])}</div><footer>{_flag(stance) if stance else ''}"
        f"{' · '.join(text_markup(str(note)) for note in notes if note)}</footer></blockquote>"
    )
