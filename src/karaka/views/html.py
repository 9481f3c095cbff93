"""A document's events as HTML: the one renderer behind notebooks, files and the server.

The markup has no scripts, and reads rightly without its styles, which a notebook may strip.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files

from karaka.document import QUESTIONS, Argument, Document, Frame, Kind, Sentence, Span
from karaka.views.role_names import Rolesets, find_rolesets, role_name

PAGE_END = "</main>\n</body>\n</html>\n"

_EVENTS: tuple[Kind, ...] = ("verb",)
# A longer stretch between two answers is cut short; the whole sentence stands above its events.
_MAX_GAP_CHARACTERS = 120
# An answer up to this long is kept on one line.
_SHORT_CHARACTERS = 28
# Without the last two, a notebook typesets whatever lies between "$5" and "$10" as mathematics.
_ROOT_CLASSES = "karaka tex2jax_ignore mathjax_ignore"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


@cache
def stylesheet(*names: str) -> str:
    """The named files of `assets`, joined: `events` styles documents, `page` a whole page."""
    assets = files("karaka.views") / "assets"
    return "".join((assets / f"{name}.css").read_text("utf-8") for name in names)


def render_fragment(
    document: Document, kinds: Collection[Kind] = _EVENTS, rolesets: Rolesets | None = None
) -> str:
    """One document with its styles, to embed in a notebook or in another page."""
    return f"<style>{stylesheet('events')}</style>{render_document(document, kinds, rolesets)}"


def page_start(title: str, extra_css: str = "") -> str:
    """The opening of a page that can load nothing and run nothing. `PAGE_END` closes it."""
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>\n{stylesheet('page', 'events')}{extra_css}</style>\n</head>\n<body>\n<main>\n"
    )


def render_legend() -> str:
    """The six questions in their colours."""
    marks = " ".join(f'<span class="k-mark k-{name}">{name}</span>' for name in QUESTIONS)
    return f'<p class="karaka k-legend">{marks}</p>'


def render_document(
    document: Document, kinds: Collection[Kind] = _EVENTS, rolesets: Rolesets | None = None
) -> str:
    """Each sentence, followed by its frames of the given kinds. Needs the `events` styles.

    `rolesets` name the numbered roles; by default they are those of `find_rolesets`.
    """
    rolesets = find_rolesets() if rolesets is None else rolesets
    parts = [_record(document)]
    if document.error is not None:
        parts.append(f'<p class="k-error"><b>Not labelled:</b> {escape(document.error)}</p>')
    parts += [_sentence(document.text, each, kinds, rolesets) for each in document.sentences]
    if not document.sentences and document.text.strip():
        parts.append(f'<p class="k-sentence">{_text(document.text)}</p>')
    elif not document.sentences and document.error is None:
        parts.append('<p class="k-note">Empty text</p>')
    return f'<article class="{_ROOT_CLASSES} k-document">{"".join(parts)}</article>\n'


def render_event(text: str, frame: Frame) -> str:
    """The stretch of the document's text that one frame covers, with its answers marked."""
    marks = [
        (span, _mark(span, "k-verb", frame.kind))
        for span in _predicate_spans(frame)
        # A particle may also be part of an argument, and must not be shown twice.
        if not any(each.start <= span.start < each.end for each in frame.arguments)
    ]
    for argument in frame.arguments:
        if argument.question is not None:
            marks.append((argument, _mark(argument, f"k-{argument.question}", argument.question)))
        elif argument.role == "ARGM-NEG":
            marks.append((argument, f'<b class="k-not">{_text(argument.text)}</b>'))
        else:
            marks.append((argument, _text(argument.text)))
    marks.sort(key=lambda mark: mark[0].start)
    parts, at = [], marks[0][0].start
    for span, markup in marks:
        parts += [_text(_shortened(text[at : span.start])), markup]
        at = max(at, span.end)
    return f'<p class="k-answers">{"".join(parts)}</p>'


def _record(document: Document) -> str:
    notes = [
        document.id and f"<b>#{_text(document.id)}</b>",
        document.author and _text(document.author),
        document.date and _text(document.date),
        document.retweet_of and f"repost of {_text(document.retweet_of)}",
        _flag("not English") if document.english is False else None,
    ]
    if document.error is not None and document.source is not None:
        line = "" if document.line is None else f", line {document.line}"
        notes.append(_text(document.source + line))
    shown = " ".join(f"<span>{note}</span>" for note in notes if note)
    return shown and f'<p class="k-record">{shown}</p>'


def _sentence(text: str, sentence: Sentence, kinds: Collection[Kind], rolesets: Rolesets) -> str:
    frames = [frame for frame in sentence.frames if frame.kind in kinds]
    verbs = [span for frame in frames for span in _predicate_spans(frame)]
    words = "".join(_with_bold(text, sentence, sorted(verbs, key=lambda span: span.start)))
    if not frames:
        return f'<p class="k-sentence">{words} <span class="k-note">No events</span></p>'
    events = "".join(_event(text, frame, rolesets) for frame in frames)
    return f'<p class="k-sentence">{words}</p><ol class="k-events">{events}</ol>'


def _with_bold(text: str, sentence: Sentence, spans: Iterable[Span]) -> Iterator[str]:
    at = sentence.start
    for span in spans:
        if span.start >= at:
            yield f"{escape(text[at : span.start])}<b>{escape(span.text)}</b>"
            at = span.end
    yield escape(text[at : sentence.end])


def _event(text: str, frame: Frame, rolesets: Rolesets) -> str:
    heading = [f"<b>{_text(' '.join(span.text for span in _predicate_spans(frame)))}</b>"]
    if frame.negated:
        heading.append(_flag("negated", "k-flag k-negation"))
    if frame.modal:
        heading.append(_flag(f"modal: {frame.modal}"))
    classes = "k-event k-negated" if frame.negated else "k-event"
    return (
        f'<li class="{classes}"><p class="k-heading">{" ".join(heading)}</p>'
        f"{render_event(text, frame)}{_roles(frame, rolesets)}</li>"
    )


def _roles(frame: Frame, rolesets: Rolesets) -> str:
    roleset = f"roleset <b>{_text(frame.roleset)}</b>" if frame.roleset else "no roleset"
    rows = "".join(_role(each, role_name(each, frame, rolesets)) for each in frame.arguments)
    header = rows and "<tr><th>Role<th>Text<th>Answers<th>Score"
    return (
        '<details class="k-roles"><summary>Roles</summary>'
        f"<table><caption>PropBank, {roleset}</caption>{header}{rows}</table></details>"
    )


def _role(argument: Argument, name: str | None) -> str:
    role = f"<b>{escape(argument.role or '–')}</b>"
    if name:
        role += f' <span class="k-name">{escape(name)}</span>'
    score = "" if argument.score is None else f"{argument.score:.2f}"
    cells = (argument.text, argument.question or "–", score)
    return f"<tr><td>{role}" + "".join(f"<td>{escape(cell)}" for cell in cells)


def _predicate_spans(frame: Frame) -> tuple[Span, ...]:
    return (frame.predicate, frame.particle) if frame.particle else (frame.predicate,)


def _mark(span: Span, style: str, label: str) -> str:
    named = "" if label == "verb" else f'<small class="k-label">{escape(label)} </small>'
    short = " k-short" if len(span.text) <= _SHORT_CHARACTERS else ""
    return f'<span class="k-mark {escape(style)}{short}">{named}{_text(span.text)}</span>'


def _flag(text: str, classes: str = "k-flag") -> str:
    return f'<span class="{classes}">{escape(text)}</span>'


def _shortened(gap: str) -> str:
    half = _MAX_GAP_CHARACTERS // 2
    return gap if len(gap) <= _MAX_GAP_CHARACTERS else f"{gap[:half]} … {gap[-half:]}"


def _text(text: str) -> str:
    """Text as markup, set apart so that a right-to-left word cannot reorder its neighbours."""
    return escape(text) if text.isascii() else f"<bdi>{escape(text)}</bdi>"
