"""What the probes in the copy of a student's Python program call."""

from __future__ import annotations

import os
import sys

from mazetrace_grids import Grids
from mazetrace_values import spell_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import NoReturn

    # A function's number, its parameters, a pattern for their values, and whether it assigns to any name.
    Watched = tuple[int, tuple[str, ...], str, bool]

MAX_MARKS = 5_000_000
# In place of the line and the value of a `return`.
RAISED: tuple[int, object] = (-1, None)


class CutOff(BaseException):
    """Ends a run that has used up its calls or its depth."""


def numbers(name: str, value: object, nested: bool = False) -> Iterator[str]:
    """The whole numbers in an argument: itself, or the parts of a pair or a point."""
    if hasattr(value, "__index__") and not hasattr(value, "__len__") and not isinstance(value, bool):
        yield f"{name}={value.__index__()}"
    elif nested or name in ("self", "cls"):
        return
    elif isinstance(value, (tuple, list)):
        for index, part in enumerate(value if len(value) == 2 else ()):
            yield from numbers(f"{name}.{index}", part, True)
    else:
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        for field in [*fields, *getattr(value, "__slots__", ())] if len(fields) < 9 else ():
            if str(field).isidentifier():
                yield from numbers(
                    f"{name}.{field}", fields[field] if field in fields else getattr(value, field, None), True
                )


def describe(value: object) -> str:
    if value is None:
        return "n"
    if type(value).__name__ in ("bool", "bool_"):
        return "t" if value else "f"
    if isinstance(value, int):
        return str(value)
    if hasattr(type(value), "__members__"):
        return str(list(getattr(type(value), "__members__", {}).values()).index(value))
    return "e" if isinstance(value, (str, list, tuple, set, dict)) and not value else "o"


class Probe:
    """The state of one run. `events` is the descriptor of the file that it writes."""

    def __init__(self, request: list[str], events: int) -> None:
        words = request[0].split()
        self.max_calls, self.max_depth, self.seed, self.switch, _, self.long_loop = map(int, words[:6])
        self.shown = words[6:]
        self.bits = request[1]
        self.events = events
        self.calls = self.depth = 0
        self.open: list[int] = []
        # By depth, since a `finally` may make calls between a `return` and the end of its call.
        self.results: dict[int, tuple[int, object]] = {}
        self.is_cut_off = False
        self.marks: list[int] = []
        self.room = self.long_loop or MAX_MARKS
        self.arguments: list[object] = []
        self.grids = Grids(request[2:], self.write)

    def write(self, event: str) -> None:
        if self.marks:
            event = f"P {' '.join(map(str, self.marks))}\n{event}"
            self.marks.clear()
        if not self.is_cut_off:
            os.write(self.events, f"{event}\n".encode())

    def cut_off(self, event: str) -> NoReturn:
        self.write(event)
        self.is_cut_off = True
        raise CutOff

    def at(self, mark: int) -> int:
        if (self.depth or self.long_loop) and self.room:
            self.marks.append(mark)
            self.room -= 1
            if not self.room:
                if self.long_loop:
                    self.cut_off("Z")
                self.write("X")
        return mark

    def kept(self, argument: object) -> object:
        self.arguments.append(argument)
        self.write(f"H\t{spell_whole(argument)}")
        return argument

    def answer(self, value: object) -> None:
        self.write(f"A\t{spell_whole(value)}")

    def done(self) -> None:
        self.write("F" + "".join(f"\t{spell_whole(each)}" for each in self.arguments))

    def test(self, mark: int, value: object) -> object:
        # An object's own way to be true may fail, or do something, so it is left to the program.
        if type(value).__module__ == "builtins" or type(value).__name__ in ("bool", "bool_"):
            self.at(mark + (2 if value else 1))
        return value

    def grid(self, site: int, grid: object) -> object:
        return self.grids.offer(site, grid, self.depth > 0)

    def on(self, switch: int) -> bool:
        return switch == self.switch

    def bit(self, index: int) -> bool:
        return self.bits[index] == "1"

    def text(self, index: int, text: str, first: int, second: int) -> str:
        pair, bits = (chr(second), chr(first)), iter(self.bits[index:])
        return "".join(pair[next(bits) == "1"] if char in pair else char for char in text)

    def returning(self, line: int, value: object) -> object:
        self.results[self.depth] = (line, value)
        return value

    def raising(self) -> None:
        self.results[self.depth] = RAISED

    def enter(self, function: Watched, *args: object) -> None:
        if self.is_cut_off:
            # The program has caught `CutOff`, and could go on for ever.
            os._exit(0)
        if self.calls == self.max_calls or self.depth == self.max_depth:
            self.cut_off("B" if self.calls == self.max_calls else "D")
        self.calls += 1
        self.depth += 1
        self.open.append(self.calls)
        found = ""
        for name, arg in zip(function[1], args):
            if type(arg) is int:
                found += f"\t{name}={arg}"
            else:
                found += "".join(f"\t{each}" for each in numbers(name, arg))
        self.write(f"E {self.calls} {function[0]}{found}")
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * self.depth + 1000))

    def leave(self, last_line: int) -> None:
        call, result = self.open.pop(), self.results.pop(self.depth, (last_line, None))
        self.depth -= 1
        self.write(f"L {call}" if result is RAISED else f"R {call} {result[0]}\t{describe(result[1])}")
