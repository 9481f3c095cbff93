"""A report as one page that loads nothing and runs nothing."""

from html import escape
from importlib.resources import files
from pathlib import PurePath
from typing import BinaryIO

from karaka.report.page_rows import counted, quote, render_groups, render_row, text_markup
from karaka.report.page_timeline import render_timeline
from karaka.report.selection import everyday_actions, leading_rows, rows_apart
from karaka.report.tables import STATEMENTS, Report, Stance, Story, Table
from karaka.views.html import PAGE_END, page_start

# For each table: its heading, what it holds, and the question whose colour it takes.
_SECTIONS = {
    Table.triples: ("Who did what", "An actor, its action, and what it acted on.", "who"),
    Table.happenings: (
        "What happened to whom",
        "Events with no actor named. These people and things did not act.",
        "what",
    ),
    Table.actors: ("Actors", "Those who act, also as the “by” of a passive.", "who"),
    Table.affected: ("Affected", "Those to whom things happen or are done.", "what"),
    Table.actions: ("Actions", "Verbs, in any tense.", "how"),
    Table.places: ("Places", "Where events happen, start or lead.", "where"),
    Table.reasons: ("Reasons", "Causes and purposes.", "why"),
}
_STANCE_HINTS = {
    Stance.negated: "did not, never, no one",
    Stance.modal: "may, will, plans to, hopes that",
    Stance.questioned: "did it?, whether",
    Stance.conditional: "if, unless",
    Stance.urged: "commands and pleas",
}
_EVERYDAY_SHOWN = 10
_SOURCES_NAMED = 3


def write_page(report: Report, stream: BinaryIO) -> None:
    css = (files("karaka.report") / "report.css").read_text("utf-8")
    tables = {table: _table(report, table) for table in Table}
    parts = [
        page_start("What the posts say · Karaka", css),
        _heading(report),
        _stories(report),
        render_timeline(report),
        *(tables[table] for table in STATEMENTS),
        '<div class="pairs">',
        *(tables[table] for table in Table if table not in STATEMENTS),
        _method(report),
        "</div>",
        _apart(report),
        PAGE_END,
    ]
    stream.write("".join(parts).encode(errors="replace"))


def _heading(report: Report) -> str:
    totals, options = report.totals, report.options
    names = list(dict.fromkeys(PurePath(source).name for source in report.sources))
    shown = ", ".join(map(text_markup, names[:_SOURCES_NAMED]))
    origin = shown and f" in {shown}{' and others' * (len(names) > _SOURCES_NAMED)}"
    about = " or ".join(f"“{text_markup(word)}”" for word in options.about)
    left_out = [
        (totals.repeats, "retweets and copies"),
        (totals.not_english, "not in English"),
        (totals.off_topic, "on other subjects"),
        (totals.unlabelled, "not labelled"),
        (totals.empty, "empty"),
    ]
    figures = [(totals.counted, "posts counted"), (totals.events, "events mentioned")]
    figures += [(count, f"left out: {reason}") for count, reason in left_out if count]
    links = [("stories", "Stories")] * bool(report.stories)
    links += [("timeline", "Timeline")] * bool(report.timeline)
    links += [(table.value, _SECTIONS[table][0]) for table in Table] + [("apart", "Not stated")]
    return (
        f"<header><h1>What the posts say{about and ' about '}{about}</h1>"
        f'<p class="muted">From {counted(totals.records, "record")}{origin}</p><ul class="figures">'
        + "".join(f"<li><b>{count:,}</b> {label}</li>" for count, label in figures)
        + '</ul><p class="caution"><b>These are counts of mentions, not of facts.</b> A rumour '
        "posted ten ways counts ten times, and the model that read the posts makes mistakes. "
        "A number with × says how often an event is stated, never how many took part; negated, "
        "modal, questioned, conditional and urged mentions are counted apart. "
        "Open a row to read its posts.</p>"
        + "".join(f'<p class="caution">{escape(notice)}</p>' for notice in report.notices)
        + "<nav>"
        + " ".join(f'<a href="#{name}">{title}</a>' for name, title in links)
        + "</nav></header>\n"
    )


def _stories(report: Report) -> str:
    if not report.stories:
        return ""
    groups = {_story_heading(story): story.highlights for story in report.stories}
    return (
        '<section id="stories" class="card k-where"><h2>Stories</h2><p class="note">The names '
        "around which posts agree most, each with the words that set its posts apart, "
        "a typical post, and what they most often state.</p>"
        f"{render_groups(report, groups)}</section>\n"
    )


def _story_heading(story: Story) -> str:
    keywords = " · ".join(map(text_markup, story.keywords))
    return (
        f'<h3>{text_markup(story.name)}</h3><p class="keywords">{keywords}</p>'
        f'<p class="lead note">{quote(story.lead)} id&nbsp;{text_markup(story.lead.id)}</p>'
    )


def _table(report: Report, table: Table) -> str:
    title, description, question = _SECTIONS[table]
    rows = leading_rows(report, table)
    body = "".join(render_row(report, row, Stance.stated, rows[0].counts[0]) for row in rows)
    everyday = everyday_actions(report)[:_EVERYDAY_SHOWN] if table is Table.actions else []
    if everyday:
        verbs = ", ".join(f"{escape(row.parts[0])} {row.counts[0]:,}" for row in everyday)
        body += f'<p class="note">Everyday verbs, which lead in any posts: {verbs}.</p>'
    body = body or '<p class="note">None stated.</p>'
    return (
        f'<section id="{table}" class="card k-{question}"><h2>{title}</h2>'
        f'<p class="note">{description}</p>{body}</section>\n'
    )


def _apart(report: Report) -> str:
    groups = []
    for stance, hint in _STANCE_HINTS.items():
        if rows := rows_apart(report, stance):
            body = "".join(render_row(report, row, stance, rows[0].counts[stance]) for row in rows)
            title = f'{stance.name.capitalize()} <span class="note">{hint}</span>'
            groups.append(f"<div><h3>{title}</h3>{body}</div>")
    return (
        '<section id="apart" class="card k-when"><h2>Mentioned, but not stated</h2>'
        '<p class="note">The posts deny, suppose, ask about or urge these.</p>'
        f'<div class="pairs">{"".join(groups) or "<p class=note>None.</p>"}</div></section>\n'
    )


def _method(report: Report) -> str:
    totals, options = report.totals, report.options
    points = [
        "Answers are counted without their letter case, articles, leading prepositions, "
        "quantities and trailing phrases: “at least 14 people in town” counts as “people”. "
        "A bare quantity is [number], and … stands for a pronoun or a clause. Two names for one "
        "thing stay apart, and two things with one name count together.",
        "Every retweet and copy counts."
        if options.repeats
        else "A retweeted or copied text counts once, at its earliest date. "
        "<code>--repeats</code> counts them all.",
        not options.pronouns
        and f"{counted(totals.pronouns, 'pronoun')} (I, they, here) set aside: "
        "<code>--pronouns</code> counts them.",
        not options.copulas
        and f"{counted(totals.copulas, 'copula')} (is, seems, becomes) set aside: "
        "<code>--copulas</code> counts them.",
        "Wordings, typical statements and examples come from an even sample of a row’s mentions.",
        "<code>--about WORD</code> narrows the report to one subject, and "
        "<code>-o counts.csv</code> gives all the rows.",
        report.models and f"Labelled by Karaka’s model {escape(', '.join(report.models))}.",
    ]
    items = "".join(f"<li>{point}</li>" for point in points if point)
    return f'<section class="card method"><h2>How this was counted</h2><ul>{items}</ul></section>\n'
