"""A libwyl context, whose callbacks collect messages and let signals interrupt a call.

cffi releases the GIL during each call. libwyl polls `cancelled` on the caller's thread, and running that
callback lets Python run its signal handlers. An exception cannot pass through C, so one that a callback
raises is kept, cancels the call, and is raised again once that has returned.
"""
from collections.abc import Callable
from types import TracebackType
from typing import get_args

from ._diagnostics import Diagnostic, Error, Severity, warn
from ._library import CData, decode, decode_optional, ffi, lib

POLL_INTERVAL_MS = 50
MESSAGES_MAX = 100  # of each severity, in one call
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class Context:
    """Serves one call at a time. `finish` follows each call, and `close` the last."""

    def __init__(self) -> None:
        self.events: list[Diagnostic | BaseException] = []  # of the call in progress
        self.program: CData = ffi.NULL
        self.verdicts: CData = ffi.NULL  # room for one row
        self.verdict_view: CData = None  # slicing it gives their bytes
        self.reset()
        self._callbacks = {
            "diagnostic": self.callback("void(void *, const WylDiagnostic *)", self._receive),
            "cancelled": self.callback("bool(void *)", lambda user: self.should_stop(), on_error=True)}
        options = ffi.new("WylOptions *", {**self._callbacks, "cancel_interval": POLL_INTERVAL_MS})
        self.pointer = lib.wyl_open(options)
        if not self.pointer:
            raise MemoryError

    def close(self) -> None:
        lib.wyl_close(self.pointer)
        self.pointer = self.program = ffi.NULL
        self._callbacks.clear()

    def reset(self) -> None:
        """Forgets the last call."""
        self.events.clear()
        self.should_stop: Callable[[], bool] = lambda: False
        self.hidden_folder = ""  # is left out of the paths in messages
        self._counts = [0] * len(SEVERITIES)

    def adopt(self, program: CData) -> None:
        """Finishes a call that loaded a program."""
        self.finish(lib.WYL_OK if program else lib.WYL_ERROR)
        self.program = program
        self.verdicts = ffi.new("uint8_t[]", lib.wyl_concept_count(program))
        self.verdict_view = ffi.buffer(self.verdicts)

    def callback(self, c_type: str, function: Callable[..., object], on_error: bool | None = None) -> CData:
        return ffi.callback(c_type, function, error=on_error, onerror=self._keep_exception)

    def _keep_exception(self, kind: type[BaseException], exception: BaseException,
                        traceback: TracebackType | None) -> None:
        self.should_stop = lambda: True
        self.events.append(exception)

    def _receive(self, user: CData, given: CData) -> None:
        severity = SEVERITIES[given.severity]
        self._counts[given.severity] += 1
        if self._counts[given.severity] == MESSAGES_MAX + 1:
            self.events.append(Diagnostic(severity, f"further {severity}s are not shown"))
        elif self._counts[given.severity] <= MESSAGES_MAX:
            self.events.append(Diagnostic(
                severity, self.shown(decode(given.message)),
                self.shown(decode(given.path)) if given.path else None, given.line, given.column,
                decode_optional(given.excerpt), decode_optional(given.hint)))

    def shown(self, text: str) -> str:
        return text.replace(self.hidden_folder, "") if self.hidden_folder else text

    def take_warnings(self) -> list[Diagnostic]:
        found = [event for event in self.events
                 if isinstance(event, Diagnostic) and event.severity == "warning"]
        for warning in found:
            self.events.remove(warning)
        return found

    def finish(self, status: int, on_warning: Callable[[Diagnostic], None] = warn) -> None:
        """Reports the warnings of a call, and raises what went wrong in it."""
        warnings, events = self.take_warnings(), self.events.copy()
        self.reset()
        for event in events:
            if isinstance(event, BaseException):
                raise event
        for warning in warnings:
            on_warning(warning)
        if status >= lib.WYL_ERROR:
            errors = [event for event in events if isinstance(event, Diagnostic)]
            raise Error("\n".join(map(str, errors)), errors)

    def output(self, status: int) -> bytes:
        """Finishes a call, and returns what it printed."""
        self.finish(status)
        length = ffi.new("size_t *")
        start = lib.wyl_output(self.pointer, length)
        data: bytes = ffi.unpack(start, length[0])
        return data

    def text(self, status: int) -> str:
        return self.output(status).decode(errors="replace")
