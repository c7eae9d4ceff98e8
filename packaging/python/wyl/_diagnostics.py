"""wyl's messages, as exceptions and warnings."""
import re
import sys
import warnings
from collections.abc import Iterable
from types import FrameType
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note", "hint"]

CONTROL_CODE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


class Diagnostic(NamedTuple):
    """One message. `line` and `column` count from 1, and are 0 if it has none."""

    severity: Severity
    message: str
    path: str | None = None
    line: int = 0
    column: int = 0
    excerpt: str | None = None
    hint: str | None = None

    def __str__(self) -> str:
        """The message with its place. It may quote any input, so control codes are replaced."""
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        label = self.severity if self.severity in ("note", "hint") else None
        heading = ": ".join(filter(None, (place, label, self.message)))
        lines = filter(None, (heading, self.excerpt, self.hint and f"hint: {self.hint}"))
        return CONTROL_CODE.sub("?", "\n".join(line.rstrip("\n") for line in lines))


class Error(Exception):
    """wyl could not do what was asked. `diagnostics` has each error of the call, with its place."""

    __module__ = "wyl"

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics) or [Diagnostic("error", message)]


class Warning(UserWarning):
    """wyl went on, but skipped some input or doubts its result."""

    __module__ = "wyl"


def warn(diagnostic: Diagnostic) -> None:
    """Attributes the warning to the nearest caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(str(diagnostic), Warning, stacklevel=level)
