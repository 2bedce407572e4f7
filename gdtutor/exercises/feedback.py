"""What the checker says, as plain text and as HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one answer. In its sentences, `backticks` mark code."""

    findings: Sequence[str]
    evidence: Sequence[tuple[str, str]] = ()  # rows of (label, value)
    nudges: Sequence[str] = ()
    fixes: Sequence[str] = ()
    mistakes: list[str] = field(default_factory=list)
    passed: bool = False
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [self._status()[0], *self.findings]
        lines += [self._table("    ")] if self.evidence else []
        lines += [f"Hint: {nudge}" for nudge in self.nudges]
        lines += [f"Fix: {fix}" for fix in self.fixes]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        status, colour = self._status()
        parts = [f"<strong>{status}</strong>", *map(_paragraph, self.findings)]
        if self.evidence:
            style = "margin:.5em 1em;color:inherit;background:none;white-space:pre-wrap"
            parts.append(f'<pre style="{style}">{escape(self._table())}</pre>')
        parts += [_paragraph(nudge, "<em>Hint:</em> ") for nudge in self.nudges]
        if self.fixes:
            summary = '<summary style="cursor:pointer">Show the fix</summary>'
            parts.append(f"<details>{summary}{''.join(map(_paragraph, self.fixes))}</details>")
        style = f"border-left:4px solid {colour};padding:.3em .9em;max-width:50em;line-height:1.45"
        return f'<div style="{style}">{"".join(parts)}</div>'

    def _status(self) -> tuple[str, str]:
        if not self.attempted:
            return "○ Not attempted yet", "#8a8a8a"
        return ("✓ Correct", "#2e9e5b") if self.passed else ("✗ Not right yet", "#d9730d")

    def _table(self, indent: str = "") -> str:
        width = max(len(label) for label, _ in self.evidence)
        return "\n".join(f"{indent}{label:<{width}}  {value}" for label, value in self.evidence)


def _paragraph(sentence: str, lead: str = "") -> str:
    code = r'<code style="color:inherit;background:none">\1</code>'
    marked = re.sub("`([^`]+)`", code, escape(sentence))
    return f'<p style="margin:.5em 0">{lead}{marked}</p>'
