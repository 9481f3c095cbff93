"""The page's timeline: a bar for each period, and what was said in the busiest."""

from karaka.report.page_rows import counted, render_groups
from karaka.report.tables import Period, Report


def render_timeline(report: Report) -> str:
    if report.timeline is None:
        return ""
    unit, periods, outside = report.timeline
    tallest = max(period.posts for period in periods)
    bars = "".join(
        f'<span title="{period.label}: {counted(period.posts, "post")}">'
        f'<i class="{_bar_class(period)}" style="height:{period.posts / tallest:.1%}"></i></span>'
        for period in periods
    )
    ends = dict.fromkeys((periods[0].label, periods[-1].label))
    summary = f"Posts a{'n' * (unit == 'hour')} {unit}, at most {tallest:,}"
    note = f"{summary}. Dates with a time zone are in UTC."
    if unit == "week":
        note += " A week is named by its Monday."
    if outside:
        note += f" Not shown: {counted(outside, 'post')} dated far from the rest."
    busy = {
        f"<h3>{period.label} <small>{counted(period.posts, 'post')}</small></h3>": period.highlights
        for period in periods
        if period.highlights
    }
    if busy:
        note += f" Below is what posts often state in the highlighted {unit}s."
    return (
        f'<section id="timeline" class="card k-when"><h2>Timeline</h2><p class="note">{note}</p>'
        f'<div class="bars" role="img" aria-label="{summary}">{bars}</div>'
        f'<p class="axis note">{"".join(f"<span>{label}</span>" for label in ends)}</p>'
        f"{render_groups(report, busy)}</section>\n"
    )


def _bar_class(period: Period) -> str:
    return "busy" if period.highlights else "quiet" if period.posts else "empty"
