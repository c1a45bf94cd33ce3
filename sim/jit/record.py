"""One class serves as NumPy dtype, as mypy type, and as the same attributes in compiled and in plain Python."""

import inspect
import os
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_args

import numpy as np

COMPILER_IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
WIDTH = 32  # floats in a row that `lanes` computes with
_CACHE_LINE = 64
_NUMBERS = (np.number, np.bool_)

if TYPE_CHECKING:
    _Base = object
else:
    _Base = np.void


class Record(_Base):
    """Declare fields as `name: Annotated[python type, dtype]`, with a shape after the dtype for an array.

    `whole_lines=True` pads the record to a whole number of cache lines. A field of such a size starts on one.
    """

    DTYPE: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls, whole_lines: bool = False) -> None:
        lineage = [ancestor for ancestor in reversed(cls.__mro__) if Record in ancestor.__mro__[1:]]
        hints = {name: hint for ancestor in lineage for name, hint in inspect.get_annotations(ancestor).items()}
        formats = [np.dtype((dtype, tuple(*shape))) for _, dtype, *shape in map(get_args, hints.values())]
        offsets, size = [], 0
        for field in formats:  # by hand: Numba mislays nested records that NumPy has aligned
            size += -size % (_CACHE_LINE if field.itemsize % _CACHE_LINE == 0 else 1)
            offsets.append(size)
            size += field.itemsize
        size += -size % (_CACHE_LINE if whole_lines else 1)
        cls.DTYPE = np.dtype((cls, {"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": size}))
        for name, field in zip(hints, formats, strict=True):
            setattr(cls, name, _field(name, field))

    @classmethod
    def new(cls) -> Self:
        """A record of zeros that starts on a cache line. Pages that are never touched cost no memory."""
        memory = np.zeros(cls.DTYPE.itemsize + _CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % _CACHE_LINE
        record: Self = memory[start : start + cls.DTYPE.itemsize].view(cls.DTYPE)[0]
        return record

    @classmethod
    def offset_of(cls, name: str) -> int:
        assert cls.DTYPE.fields is not None
        return cls.DTYPE.fields[name][1]


def check_width(kind: type[Record], field: str, largest: int) -> None:
    """Compiled code would cut a larger number off without a word."""
    if largest > np.iinfo(kind.DTYPE[field]).max:
        raise OverflowError(f"{kind.__name__}.{field} is too narrow for {largest:#x}: give it a wider type")


def bytes_of(record: Record) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """The record's own memory."""
    return np.frombuffer(np.asarray(record).data, np.uint8)


class _PlainArray(np.ndarray[Any, Any]):
    """Gives Python numbers, which widen as they do in compiled code; NumPy's would wrap round."""

    def __getitem__(self, index: Any) -> Any:
        return _plain(super().__getitem__(index))


def _plain(value: Any) -> Any:
    if isinstance(value, _NUMBERS):
        return value.item()
    if COMPILER_IS_OFF and type(value) is np.ndarray and value.dtype.names is None:
        return value.view(_PlainArray)
    return value


def _field(name: str, dtype: np.dtype[Any]) -> property:
    """A story reads a hundred fields a move, so the usual ones skip `_plain`."""
    number = {"i": int, "u": int, "f": float, "b": bool}.get(dtype.kind, _plain)
    return property(lambda record: number(record[name]), lambda record, value: record.__setitem__(name, value))
