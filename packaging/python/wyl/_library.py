"""libwyl itself, and the conversion of values to and from C."""
import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from ._diagnostics import Error
from ._ffi import ffi as ffi

CData: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]

try:
    lib: Any = ffi.dlopen(os.path.join(os.path.dirname(__file__), "libwyl.so"))
except OSError as error:
    raise ImportError(f"{error}\nwyl needs the system's libjansson, libcsv, libzstd, libxxhash and zlib. On "
                      "Debian: apt-get install libjansson4 libcsv3 libzstd1 libxxhash0 zlib1g") from None


def nul_error(text: Path) -> Error:
    """C would take the NUL for the end of the string."""
    return Error(f"{os.fspath(text)[:120]!r} has a NUL character")


def encode(text: Path) -> bytes:
    data = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in data:
        raise nul_error(text)
    return data


def decode(string: CData) -> str:
    data: bytes = ffi.string(string)
    return data.decode(errors="replace")


def decode_optional(string: CData) -> str | None:
    return decode(string) if string else None


def decode_all(strings: CData, count: int) -> list[str]:
    return [decode(strings[i]) for i in range(count)]


def as_list(values: Path | Iterable[Path]) -> list[Path]:
    """A string stands for a list of one."""
    return [values] if isinstance(values, (str, os.PathLike)) else list(values)


def number(name: str, value: int | None) -> int:
    """A number for libwyl's options, in which 0 asks for the default."""
    if value is not None and value < 0:
        raise Error(f"{name} must not be negative")
    return 0 if value is None else value or lib.WYL_ZERO


def positive(name: str, value: int | None) -> int:
    """The same for an option that cannot be 0."""
    if value is not None and value < 1:
        raise Error(f"{name} must be at least 1")
    return value or 0


class Memory:
    """Makes C values, which last as long as it does."""

    def __init__(self) -> None:
        self._blocks: list[CData] = []

    def new(self, c_type: str, value: object = None) -> CData:
        """A dict gives a struct's fields. In it, None leaves a field zeroed, and a list has strings."""
        self._blocks.append(ffi.new(c_type, self._fields(value) if isinstance(value, dict) else value))
        return self._blocks[-1]

    def string(self, text: Path | None) -> CData:
        return ffi.NULL if text is None else self.new("char[]", encode(text))

    def strings(self, texts: Iterable[Path]) -> CData:
        return self.new("char *[]", [self.string(text) for text in texts])

    def _fields(self, fields: dict[str, object]) -> dict[str, object]:
        return {name: self._field(value) for name, value in fields.items() if value is not None}

    def _field(self, value: object) -> object:
        if isinstance(value, (str, os.PathLike)):
            return self.string(value)
        if isinstance(value, list):
            return self.strings(value)
        return self._fields(value) if isinstance(value, dict) else value
