"""A loaded program that any number of threads and processes can use.

A context serves one call at a time. So a Program keeps the bytes of wyl_save, and a pool of idle contexts
that each hold a copy. A call takes one of those, or restores the bytes in a new one.
"""
import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ._context import Context
from ._library import CData, decode, decode_optional, encode, ffi, lib

_programs: "weakref.WeakSet[Program]" = weakref.WeakSet()


def _close_all(idle: list[Context]) -> None:
    with suppress(IndexError):
        while True:
            idle.pop().close()


def _forget_contexts() -> None:
    """The child of a fork must neither use nor close the contexts that it inherits."""
    for program in _programs:
        program.idle.clear()


os.register_at_fork(after_in_child=_forget_contexts)


def _open(load: Callable[[Context], CData]) -> Context:
    context = Context()
    try:
        context.adopt(load(context))
    except BaseException:
        context.close()
        raise
    return context


def _restorer(saved: bytes) -> Callable[[Context], CData]:
    return lambda context: lib.wyl_restore(context.pointer, saved, len(saved))


def restore(saved: bytes) -> "Program":
    return Program(_restorer(saved))


class Program:
    def __init__(self, load: Callable[[Context], CData]) -> None:
        """`load` makes one call in a new context, which returns a program or NULL."""
        context = _open(load)
        self.idle = [context]
        weakref.finalize(self, _close_all, self.idle)
        _programs.add(self)
        program = context.program
        self.saved = context.output(lib.wyl_save(program, ffi.NULL))
        self.domain = decode(lib.wyl_domain_name(program))
        self.is_game: bool = lib.wyl_is_game(program)
        self.text = decode_optional(lib.wyl_program_text(program)) or ""
        self.names = tuple(decode(lib.wyl_concept_name(program, i))
                           for i in range(lib.wyl_concept_count(program)))
        self._variants: dict[str, bool] = {}

    def __reduce__(self) -> tuple[Callable[[bytes], "Program"], tuple[bytes]]:
        return restore, (self.saved,)

    def __deepcopy__(self, memo: object) -> "Program":
        return self

    def take(self) -> Context:
        """A context that no call is using. Append it to `idle` afterwards."""
        try:
            return self.idle.pop()
        except IndexError:
            pass
        return _open(_restorer(self.saved))

    @contextmanager
    def borrow(self) -> Iterator[Context]:
        context = self.take()
        try:
            context.reset()
            yield context
        finally:
            self.idle.append(context)

    def only(self, name: str) -> "Program":
        with self.borrow() as context:
            return restore(context.output(lib.wyl_save(context.program, encode(name))))

    def is_variant(self, name: str) -> bool:
        if name not in self._variants:
            with self.borrow() as context:
                self._variants[name] = lib.wyl_is_variant(context.program, encode(name))
        return self._variants[name]
