"""A document's events as text for a terminal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from karaka.document import QUESTIONS, Argument, Document, Frame, Kind

if TYPE_CHECKING:
    from karaka.corpora.rolesets import Roleset

_BOLD, _DIM, _RED = "1", "2", "31"
_QUESTION_STYLES = dict(zip(QUESTIONS, ("36", "32", "33", "35", "31", "34"), strict=True))
_ORDER = {question: index for index, question in enumerate((*QUESTIONS, None))}
# The heading says these in words.
_IN_HEADING = ("ARGM-NEG", "ARGM-MOD")

# Control codes and the marks that reorder a line; tabs and line ends are dealt with apart.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile("[\t\r\n\u2028\u2029]+")


def defuse(text: str) -> str:
    """The text with each character that could steer a terminal spelled out, as JSON spells it."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """The text, defused, and with spaces for its line breaks."""
    return defuse(_BREAKS.sub(" ", text))


@dataclass(frozen=True, slots=True, kw_only=True)
class TerminalView:
    """Shows each sentence, then each of its events with a line for every argument."""

    kinds: tuple[Kind, ...] = ("verb",)
    rolesets: Mapping[str, "Roleset"] = field(default_factory=dict)
    """PropBank's frame files, which name the numbered roles."""
    colour: bool = False

    def render(self, doc: Document) -> str:
        """The document's lines, ending with a blank one."""
        lines = []
        notes = [doc.id and f"[{doc.id}]", doc.author, doc.date]
        notes.append("not English" if doc.english is False else None)
        if any(notes):
            lines.append(self._paint("  ".join(filter(None, notes)), _DIM))
        if doc.error is not None:
            lines.append(self._paint(f"error: {doc.error}", _RED))
        elif not doc.sentences:
            lines.append(self._paint("(empty)", _DIM))
        for sentence in doc.sentences:
            lines.append(one_line(doc.text[sentence.start : sentence.end]))
            frames = [frame for frame in sentence.frames if frame.kind in self.kinds]
            for frame in frames:
                lines.append(self._heading(frame))
                shown = (a for a in frame.arguments if a.question or a.role not in _IN_HEADING)
                for argument in sorted(shown, key=lambda argument: _ORDER[argument.question]):
                    lines.append(self._argument(argument, frame))
            if not frames:
                lines.append(self._paint("  (no events)", _DIM))
        return "\n".join(lines) + "\n\n"

    def _heading(self, frame: Frame) -> str:
        verb = f"{frame.predicate} {frame.particle}" if frame.particle else frame.predicate.text
        parts = [self._paint(verb, _BOLD)]
        if frame.negated:
            parts.append(self._paint("NEGATED", f"{_BOLD};{_RED}"))
        if frame.modal:
            parts.append(self._paint(f"modal: {frame.modal}", _BOLD))
        notes = (frame.roleset, frame.kind != "verb" and frame.kind)
        parts.extend(self._paint(note, _DIM) for note in notes if note)
        return "  " + "  ".join(parts)

    def _argument(self, argument: Argument, frame: Frame) -> str:
        # Every command uses this module's `one_line`, and should not wait for the corpus readers.
        from karaka.views.role_names import role_name

        question = argument.question
        style = _QUESTION_STYLES[question] if question else _DIM
        line = f"    {self._paint((question or '·').ljust(5), style)}  {one_line(argument.text)}"
        if argument.role is None:
            return line
        name = role_name(argument, frame, self.rolesets)
        label = f"{argument.role}: {name}" if name else argument.role
        return f"{line}  {self._paint(f'({label})', _DIM)}"

    def _paint(self, text: str, style: str) -> str:
        text = one_line(text)
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text
