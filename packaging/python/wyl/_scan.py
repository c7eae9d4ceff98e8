"""A scan as an iterator. libwyl calls back with each match, so the call runs on a thread of its own."""
import atexit
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from queue import SimpleQueue
from typing import TYPE_CHECKING

from ._context import Context
from ._diagnostics import Diagnostic, warn
from ._library import CData, Memory, ffi, lib
from ._match import Match, read_match, to_pandas
from ._program import Program
from ._sources import Source, open_inputs

if TYPE_CHECKING:
    import pandas

MATCHES_AHEAD_MAX = 256


class Scanner(threading.Thread):
    """Puts matches and warnings in `results`, then any exception, and then None. It spends a credit on each
    match, which the reader returns, so memory is bounded however slowly that reads."""

    def __init__(self, program: Program, options: dict[str, object]) -> None:
        super().__init__(name="wyl scan", daemon=True)
        self.program, self.options = program, options
        self.results: SimpleQueue[Match | Diagnostic | BaseException | None] = SimpleQueue()
        self.credits: SimpleQueue[None] = SimpleQueue()
        self.stop_requested = False
        for _ in range(MATCHES_AHEAD_MAX):
            self.credits.put(None)

    def begin(self, sources: Iterable[Source | Iterable[Source]]) -> None:
        """Reads the caller's objects on the caller's thread. The scanner's deletes their files."""
        with ExitStack() as stack:
            self.inputs = stack.enter_context(open_inputs(sources, self.program))
            self.cleanup = stack.pop_all()
        self.start()

    def stop(self) -> None:
        """Takes no lock and does not wait, since the garbage collector may call it on any thread."""
        self.stop_requested = True
        self.credits.put(None)

    def run(self) -> None:
        try:
            with self.cleanup, self.program.borrow() as context:
                self._scan(context)
        except BaseException as exception:
            self.results.put(exception)
        self.results.put(None)

    def _scan(self, context: Context) -> None:
        def visit(user: CData, given: CData) -> bool:
            match = read_match(given, self.program)
            match.file = context.shown(match.file)
            for warning in context.take_warnings():
                self.results.put(warning)
            self.results.put(match)
            if not self.stop_requested:
                self.credits.get()
            return not self.stop_requested

        context.hidden_folder = self.inputs.folder
        context.should_stop = lambda: self.stop_requested
        memory, paths = Memory(), self.inputs.paths
        callback = context.callback("bool(void *, const WylMatch *)", visit, on_error=False)
        options = memory.new("WylScanOptions *", {**self.options, "visit": callback})
        status = lib.wyl_scan(context.program, memory.strings(paths), len(paths), options, ffi.NULL)
        context.finish(status, self.results.put)


@atexit.register
def _stop_scanners() -> None:
    """A thread that is still in libwyl must not call back while the interpreter shuts down."""
    for thread in threading.enumerate():
        if isinstance(thread, Scanner):
            thread.stop()
            thread.join()


def _read_results(scanner: Scanner, sources: Iterable[Source | Iterable[Source]]
                  ) -> Generator[Match, None, None]:
    try:
        scanner.begin(sources)
        while (result := scanner.results.get()) is not None:
            if isinstance(result, BaseException):
                raise result
            if isinstance(result, Diagnostic):
                warn(result)
            else:
                scanner.credits.put(None)
                yield result
    finally:
        scanner.stop()


class Matches(Iterator[Match]):
    """The matches of a scan, in the order of the input. The scan starts when the first is asked for, and
    stops when this is closed or dropped."""

    def __init__(self, program: Program, sources: Iterable[Source | Iterable[Source]],
                 options: dict[str, object]) -> None:
        self._scanner = Scanner(program, options)
        self._results = _read_results(self._scanner, sources)

    def __next__(self) -> Match:
        return next(self._results)

    def __enter__(self) -> "Matches":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops the scan, and waits until its threads and any engines have ended."""
        self._results.close()
        if self._scanner.is_alive():
            self._scanner.join()

    def to_pandas(self) -> "pandas.DataFrame":
        """The remaining matches, as `wyl.to_pandas` gives them."""
        return to_pandas(self)
