"""A report from `evaluate`, as tables for a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from karaka.evaluation.analyses import NO_ROLE, OUTCOMES
from karaka.evaluation.report import Report

Measure = Mapping[str, Any]

# For each measure with an F1: its title, and what its labels are.
_SCORED = {
    "roles_given": ("Roles, exact span", "role"),
    "roles_end_to_end": ("Roles, exact span", "role"),
    "predicates": ("Predicate detection", "kind"),
    "questions_by_word": ("5W1H by word", "question"),
    "questions_by_span": ("5W1H by exact span", "question"),
    "qasrl": ("QA-SRL, labelled", "question"),
    "brackets": ("Labelled brackets", "phrase"),
}
_ROLES = ("roles_given", "roles_end_to_end")
_OVERLAPS = {"role_spans": "Overlap of arguments", "question_spans": "Overlap of answers"}
_COUNTS, _RATES = ("correct", "excess", "missed"), ("precision", "recall", "f1")


def render(report: Report) -> RenderableType:
    """The detailed tables, then the summary, which is what stays on the screen."""
    return Group(*_details(report), *_summary(report))


def _details(report: Report) -> Iterator[RenderableType]:
    for key, (title, label) in _SCORED.items():
        if key in report:
            yield from _titled(_title(title, report[key]), _scores(report[key], label))
    for key, title in _OVERLAPS.items():
        if key in report:
            yield from _titled(_title(f"{title}, %", report[key]), _overlaps(report[key]))
    if report.get("roles_by_question"):
        title = "Predicted roles of each question's gold answers, %"
        yield from _titled(title, _roles_by_question(report["roles_by_question"]))
    if "calibration" in report:
        calibration = report["calibration"]
        yield from _titled(_title("Calibration", calibration), _calibration(calibration))


def _summary(report: Report) -> Iterator[RenderableType]:
    table = _table("measure", "precision", "recall", "F1")
    for key, (title, _) in _SCORED.items():
        if key in report:
            _add_row(table, _title(title, report[key]), _rates(report[key]))
    model = f", model {_printable(report['model'])}" if report.get("model") else ""
    yield from _titled(f"Summary: {report['records']:,} records{model}", table)
    yield from map(Text, _notes(report))


def _notes(report: Report) -> Iterator[str]:
    for key in _ROLES:
        if roles := report.get(key):
            yield (
                f"{_title('Perfect propositions', roles)}: "
                f"{roles['perfect_propositions']:.2f}% of {roles['propositions']:,}"
            )
    if senses := report.get("senses"):
        title = _title("Sense accuracy", senses)
        yield f"{title}: {senses['accuracy']:.2f}% of {senses['total']:,}"
    if calibration := report.get("calibration"):
        yield f"{_title('Expected calibration error', calibration)}: {calibration['error']:.3f}"
    if any(not report[key]["correct"] + report[key]["excess"] for key in _ROLES if key in report):
        yield "No argument was predicted with a role: a model of questions alone needs 5W1H gold"
    if kinds := report.get("unannotated_kinds"):
        yield f"Not annotated in this corpus, so never spurious: {', '.join(kinds)} predicates"


def _scores(measure: Measure, label: str) -> Table:
    table = _table(label, *_COUNTS, "precision", "recall", "F1")
    sections = [{"overall": measure}, measure["by_label"]]
    if "verb" in measure:
        sections.append({"V (not in overall)": measure["verb"]})
    for group in ("kind", "genre", "source"):
        # A single group would only repeat the overall row.
        if len(scores := measure.get(f"by_{group}", {})) > 1:
            sections.append({f"{group}: {name}": score for name, score in scores.items()})
    for section in sections:
        for name, score in section.items():
            _add_row(table, name, [f"{score[count]:,}" for count in _COUNTS] + _rates(score))
        table.add_section()
    return table


def _overlaps(measure: Measure) -> Table:
    table = _table("spans", "count", "exact", "partial", "no overlap")
    for side in ("predicted", "gold"):
        shares = [f"{measure[side][outcome]:.2f}" for outcome in OUTCOMES]
        _add_row(table, side, [f"{measure[side]['spans']:,}", *shares])
    return table


def _roles_by_question(columns: Mapping[str, Mapping[str, float]]) -> Table:
    table = _table("role", *columns)
    roles = {role for column in columns.values() for role in column}
    for role in sorted(roles, key=lambda role: (role == NO_ROLE, role)):
        _add_row(table, role, (f"{column.get(role, 0):.2f}" for column in columns.values()))
    return table


def _calibration(measure: Measure) -> Table:
    table = _table("score", "arguments", "mean score", "share right")
    for bin in measure["bins"]:
        cells = (f"{bin['arguments']:,}", f"{bin['mean_score']:.3f}", f"{bin['share_right']:.3f}")
        _add_row(table, f"{bin['low']:.1f} to {bin['high']:.1f}", cells)
    return table


def _rates(score: Measure) -> list[str]:
    return [f"{score[rate]:.2f}" for rate in _RATES]


def _title(title: str, measure: Measure) -> str:
    if "predicates_given" not in measure:
        return title
    return f"{title} (predicates {'given' if measure['predicates_given'] else 'not given'})"


def _titled(title: str, table: Table) -> Sequence[RenderableType]:
    return Text(title, style="bold"), table, Text()


def _table(first: str, *numbers: str) -> Table:
    table = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _add_row(table: Table, name: str, cells: Iterable[str]) -> None:
    table.add_row(Text(_printable(name)), *cells)


def _printable(name: str) -> str:
    """Labels and sources come from users' files, and must not steer the terminal."""
    return name if name.isprintable() else ascii(name)
