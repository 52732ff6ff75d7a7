"""Between the text of a simple type and a value of Python."""

from __future__ import annotations

import math
import numbers
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

DTYPES = {"real": np.float64, "decimal": np.float64, "integer": np.int64, "unsigned_integer": np.uint64}
SCALARS = {"text": str, "boolean": bool, "real": float, "decimal": float, "integer": int, "unsigned_integer": int}


class ValueType:
    """A list of numbers is an array, any other list a tuple, and all else a `str`, `bool`, `int` or `float`."""

    def __init__(self, description: _native.ValueDescription) -> None:
        self.description = description
        self.kind = description.kind
        self.is_list = description.is_list
        self.scalar: type = SCALARS[self.kind]
        self.dtype = DTYPES.get(self.kind) if self.is_list else None

    def fault_in(self, text: str) -> str:
        """What the schema has against it; empty if nothing."""
        return self.description.fault_in(text.encode(errors="surrogatepass"))

    def read(self, text: str) -> Any:
        """`text` is valid."""
        if not self.is_list:
            return self._read_item(text if self.description.keeps_space else text.strip(" \t\r\n"))
        items = tuple(map(self._read_item, text.split()))
        if not self.dtype:
            return items
        array = np.array(items, self.dtype)
        array.flags.writeable = False
        return array

    def _read_item(self, text: str) -> Any:
        return text in ("true", "1") if self.scalar is bool else self.scalar(text)

    def spell(self, value: Any) -> str:
        """Raises TypeError for a value of another kind, and ValueError for an item that a list cannot hold."""
        if not self.is_list:
            return self._spell_item(value)
        if isinstance(value, (str, bytes)):
            raise TypeError(f"a sequence, not {type(value).__name__}")
        words = [self._spell_item(item) for item in (np.ravel(value).tolist() if self.dtype else value)]
        for word in words:
            if word.split() != [word]:
                raise ValueError(f"the item {word!r} is empty or has white space")
        return " ".join(words)

    def _spell_item(self, value: Any) -> str:
        is_bool = isinstance(value, (bool, np.bool_))
        if self.scalar is str and isinstance(value, str):
            return value
        if self.scalar is bool and is_bool:
            return "true" if value else "false"
        if self.scalar is int and isinstance(value, numbers.Integral) and not is_bool:
            return str(operator.index(value))
        if self.scalar is float and isinstance(value, numbers.Real) and not is_bool:
            return self._spell_real(float(value))
        raise TypeError(f"{self.scalar.__name__}, not {type(value).__name__}")

    def _spell_real(self, number: float) -> str:
        if not math.isfinite(number):
            return "NaN" if math.isnan(number) else "INF" if number > 0 else "-INF"
        return np.format_float_positional(number, trim="-") if self.kind == "decimal" else repr(number)

    def array_of(self, value: Any) -> NDArray[Any]:
        """The items of a list of numbers, in one row. Raises as `spell` does."""
        given = np.ravel(value)
        if given.size and given.dtype.kind not in ("iuf" if self.scalar is float else "iu"):
            raise TypeError(f"a sequence of {self.scalar.__name__}, not of {given.dtype.name}")
        array = given.astype(self.dtype)
        if self.scalar is int and ((array < 0) != (given < 0)).any():
            raise ValueError(f"an item is outside the range of {array.dtype.name}")
        return array
