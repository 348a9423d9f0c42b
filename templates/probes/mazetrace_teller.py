"""The probes of a run that tells every value. `src/program/tell/mod.rs` describes its events.

No code of the student's runs to spell a value, since it might change something or recur.
"""

from __future__ import annotations

import os
import sys

from mazetrace_probe import MAX_MARKS, CutOff, Probe, arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FunctionType
    from typing import Any

MAX_TEXT = 81
MAX_LISTS = 16
MAX_CELLS = 10_000
ALL_CELLS = 3_000_000
# The first calls reach the file at once, so that a program which is stopped in a loop loses none of them.
UNBUFFERED_CALLS = 2000
SHORT = {float, bool, type(None)}
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}"}
VARIADIC = 4 | 8


def joined(parts: Iterable[str]) -> str:
    text = ""
    for part in parts:
        if len(text) > MAX_TEXT:
            break
        text += f", {part}" if text else part
    return text


def spell_object(value: Any, levels: int) -> str:
    kind = type(value)
    if hasattr(kind, "__members__"):
        return f"{kind.__name__}.{value.name}"
    if callable(value):
        return str(getattr(value, "__name__", kind.__name__))
    if kind.__module__ in ("builtins", "collections", "decimal", "fractions", "numpy"):
        return " ".join(repr(value).split())
    names = (
        getattr(kind, "_fields", None) or getattr(kind, "__slots__", None) or getattr(value, "__dict__", ())
    )
    fields = (f"{name}={spell(getattr(value, name, None), levels - 1)}" for name in names)
    return f"{kind.__name__}({joined(fields) if levels > 0 else '…'})"


def spell(value: Any, levels: int = 3) -> str:
    kind = type(value)
    if kind is int:
        # Python refuses to write out thousands of digits.
        return repr(value) if value.bit_length() < 14000 else "…"
    if kind in SHORT:
        return repr(value)
    if kind is str:
        return repr(value[:MAX_TEXT])
    if levels < 0:
        return "…"
    if isinstance(value, dict):
        return (
            "{" + joined(f"{spell(key, levels - 1)}: {spell(value[key], levels - 1)}" for key in value) + "}"
        )
    if kind in BRACKETS and (value or kind in (list, tuple)):
        items = joined(spell(item, levels - 1) for item in value)
        return (
            BRACKETS[kind][0] + items + ("," if kind is tuple and len(value) == 1 else "") + BRACKETS[kind][1]
        )
    try:
        return spell_object(value, min(levels, 2))[:MAX_TEXT]
    except Exception:  # noqa: BLE001 (a property may raise anything)
        return "…"


def rows_of(board: Any) -> Any:
    if type(board).__name__ == "ndarray" and board.size <= MAX_CELLS:
        board = board.tolist()
    if not isinstance(board, list) or len(board) > MAX_CELLS:
        return None
    return board if board and all(isinstance(row, (list, tuple)) for row in board) else [board]


class Teller(Probe):
    def __init__(self, request: list[str], events: int) -> None:
        super().__init__(request, events)
        self.output = sys.stdout
        self.lists: list[object] = []
        self.cells_left = ALL_CELLS

    def write(self, event: str) -> None:
        if not self.is_cut_off:
            self.output.write(f"\x1eP {self.marks}\n\x1e{event}\n")
            self.output.flush()
        self.marks.clear()

    def at(self, mark: int) -> int:
        marks = self.marks
        if len(marks) > MAX_MARKS:
            del marks[:-1000]
        marks.append(mark)
        return mark

    def test(self, mark: int, value: object) -> object:
        if value is True:
            self.marks.append(mark + 2)
        elif value is False:
            self.marks.append(mark + 1)
        else:
            super().test(mark, value)
        return value

    def board(self, site: int, board: object, is_after: int) -> None:
        number = next((at for at, each in enumerate(self.lists) if each is board), len(self.lists))
        is_new = number == len(self.lists)
        if number == MAX_LISTS or self.cells_left < 0 or not (is_new or is_after):
            return
        rows = rows_of(board)
        size = sum(map(len, rows)) if rows else MAX_CELLS + 1
        if size > MAX_CELLS:
            return
        self.lists += [board] * is_new
        self.cells_left -= size
        cells = "\t".join("\x1f".join(map(spell, row)) for row in rows)
        self.output.write("\x1eY\n" if self.cells_left < 0 else f"\x1eG {site} {number}\t{cells}\n")

    def check_limits(self) -> None:
        if self.is_cut_off:
            # The program has caught `CutOff`, and could go on for ever.
            os._exit(0)
        if self.calls == self.max_calls or self.depth == self.max_depth:
            self.write("B" if self.calls == self.max_calls else "D")
            self.is_cut_off = True
            raise CutOff
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * self.depth + 1000))

    def watch(self, number: int, last_line: int) -> Callable[[FunctionType], Callable[..., object]]:
        write, flush, marks = self.output.write, self.output.flush, self.marks
        entering = f"\x1eE 0 {number}"

        def decorate(function: FunctionType) -> Callable[..., object]:
            code = function.__code__
            names = code.co_varnames[: code.co_argcount]
            plain_count = -1 if code.co_kwonlyargcount or code.co_flags & VARIADIC else len(names)
            fill = "".join(f"\t{name}={{}}" for name in names).format

            def spell_any(args: tuple[object, ...], named: dict[str, object]) -> str:
                given = arguments(function, args, named)
                if code.co_flags & 4:
                    given[code.co_varnames[len(given)]] = args[len(names) :]
                return "".join(f"\t{name}={spell(value)}" for name, value in given.items())

            def watched(*args: object, **named: object) -> object:
                if not self.depth % 100 or self.calls == self.max_calls or self.is_cut_off:
                    self.check_limits()
                self.calls += 1
                self.depth += 1
                spelt = fill(*map(spell, args)) if len(args) == plain_count else spell_any(args, named)
                write(f"\x1eP {marks}\n{entering}{spelt}\n" if marks else f"{entering}{spelt}\n")
                marks.clear()
                if self.calls < UNBUFFERED_CALLS:
                    flush()
                try:
                    value = function(*args, **named)
                except SystemExit:
                    self.write("")
                    raise
                except BaseException:
                    self.write("L")
                    raise
                finally:
                    self.depth -= 1
                leaving = f"\x1eR 0 {self.line or last_line}\t{spell(value)}\n"
                write(f"\x1eP {marks}\n{leaving}" if marks else leaving)
                marks.clear()
                self.line = 0
                if self.calls < UNBUFFERED_CALLS:
                    flush()
                return value

            watched.__name__ = function.__name__
            return watched

        return decorate
