"""What compiling costs, in seconds of a nominal machine.

The figures were fitted to GCC and Clang. They stand in for a clock, so that the same objects always give the same list.
"""

from collections.abc import Collection
from dataclasses import dataclass

_PER_CHARACTER = 0.6e-6
_PER_PROCESS = 0.03
_PER_LINE = 0.001
_PER_TARGET = 0.1
_PER_SOURCE = 0.02


@dataclass(frozen=True)
class Rates:
    per_function: float
    per_byte: float
    saved: float
    """The part that `extern template` saves. Inline functions are still instantiated, only not turned into code."""

    def of_code(self, sizes: Collection[int]) -> float:
        return self.per_function * len(sizes) + self.per_byte * sum(sizes)


def rates(*, is_optimised: bool) -> Rates:
    return Rates(0.003, 45e-6, 0.7) if is_optimised else Rates(0.0012, 3e-6, 0.55)


def of_reading(characters: int) -> float:
    return _PER_PROCESS + _PER_CHARACTER * characters


def of_lines(lines: int, sources: int) -> float:
    return _PER_LINE * lines * sources


def saved_by_precompiling(characters: int, sources: int) -> float:
    return of_reading(characters) * (0.8 * sources - 2)


def of_owning(characters: int) -> float:
    """Reading an owner's headers once more, and preprocessing them."""
    return 1.3 * of_reading(characters)


def of_serving(sources: int) -> float:
    return _PER_SOURCE * sources + _PER_TARGET
