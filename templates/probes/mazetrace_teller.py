"""The probes of a run that spells every value. `src/program/record/protocol.rs` describes its events."""

from __future__ import annotations

import os
import sys
from _thread import get_ident

from mazetrace_probe import MAX_MARKS, Probe
from mazetrace_state import Lists, Variables, find
from mazetrace_values import UNCHANGING, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import NoReturn

    from mazetrace_probe import Watched

# The first calls reach the file at once, so that a program which is stopped from outside loses none of them.
UNBUFFERED_CALLS = 2000
CALLS_WITH_PARTS = 200_000
# For so many marks before a long loop is cut off, its variables are told at each.
LAST_MARKS = 200
# A whole number below this is written as it is.
LONG = 1 << 29
# Most calls go the same few ways, and looking their marks up takes a fifth of the time of writing them out.
KNOWN_MARKS: dict[tuple[int, ...], str] = {}


def marks_event(marks: list[int]) -> str:
    event = f"\x1eP {' '.join(map(str, marks))}\n" if marks else ""
    if len(marks) < 100 and len(KNOWN_MARKS) < 1000:
        KNOWN_MARKS[tuple(marks)] = event
    return event


class Teller(Probe):
    def __init__(self, request: list[str], events: int) -> None:
        super().__init__(request, events)
        self.output = sys.stdout
        self.put = sys.stdout.write
        self.lists = Lists(self.put)
        self.variables = Variables(self.put)
        self.thread = get_ident()
        # How many more marks the running call may make.
        self.room = self.full_room = self.long_loop or MAX_MARKS
        # For each open call, its number as it is written, and the room that its caller had left.
        self.callers: list[tuple[str, int]] = []
        # Whether a step has more to do than to write its event. Most steps of a long run have not.
        self.is_busy = True

    def write(self, event: str) -> None:
        if not self.is_cut_off:
            self.put(f"{marks_event(self.marks)}\x1e{event}\n")
            self.output.flush()
        self.marks.clear()

    def cut_off(self, event: str) -> NoReturn:
        if not self.is_cut_off:
            self.review()
        self.write(event)
        # No code of the program's may follow, be it in another thread or after `except`.
        self.is_cut_off, self.is_busy, self.room = True, True, -LAST_MARKS
        os._exit(0)

    def review(self) -> None:
        if self.lists.followed:
            self.lists.review()
        if self.variables.held:
            self.variables.review()

    def near_end_of_room(self) -> None:
        if not self.long_loop:
            del self.marks[:-1000]
            self.room = self.full_room
        elif len(self.marks) > self.room + LAST_MARKS:
            self.cut_off("Z")
        elif self.variables.held:
            self.variables.review(is_forced=True)

    def at(self, mark: int) -> int:
        marks = self.marks
        marks.append(mark)
        if len(marks) > self.room:
            self.near_end_of_room()
        return mark

    def test(self, mark: int, value: object) -> object:
        if value is True:
            self.marks.append(mark + 2)
        elif value is False:
            self.marks.append(mark + 1)
        else:
            super().test(mark, value)
        return value

    def board(self, site: int, board: object, moment: int) -> None:
        self.is_busy = True
        self.lists.show(site, board, moment)

    def part(self, number: int, value: object) -> object:
        if self.calls <= CALLS_WITH_PARTS:
            text = value if type(value) is int and -LONG < value < LONG else spell(value)
            self.put(f"\x1eQ {number}\t{text}\n")
        return value

    def check_limits(self) -> None:
        if self.calls == self.max_calls or self.depth == self.max_depth or self.is_cut_off:
            self.cut_off("B" if self.calls == self.max_calls else "D")
        if not self.depth:
            self.thread = get_ident()
            if not self.long_loop:
                self.marks.clear()
        if self.thread != get_ident():
            self.cut_off("T")
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * self.depth + 1000))

    def after_entry(self, frame: FrameType, spelt: str, has_variables: bool) -> None:
        variables = self.variables
        if has_variables and variables.room >= 0:
            variables.hold(self.calls, frame, spelt)
        for name in self.shown:
            for value in find(name, frame):
                self.put(f"\x1eN\t{name}={spell(value)}\n")
        if self.calls < UNBUFFERED_CALLS:
            self.output.flush()
        self.is_busy = (
            bool(variables.held or self.lists.followed or self.shown) or self.calls < UNBUFFERED_CALLS
        )

    def enter(self, function: Watched, *args: object) -> None:
        number, _, pattern, has_variables = function
        marks, call, depth = self.marks, self.calls + 1, self.depth
        if not depth % 100 or call > self.max_calls or self.is_cut_off or self.thread != get_ident():
            self.check_limits()
        if self.is_busy:
            self.review()
        for arg in args:
            if type(arg) is not int or not -LONG < arg < LONG:
                has_variables = has_variables or not UNCHANGING.issuperset(map(type, args))
                args = tuple(map(spell, args))
                break
        self.calls, self.depth = call, depth + 1
        numeral = f"{call}"
        self.callers.append((numeral, self.room - len(marks)))
        self.room = self.full_room
        before = (KNOWN_MARKS.get(tuple(marks)) or marks_event(marks)) if marks else ""
        self.put(f"{before}\x1eE {numeral} {number}{pattern % args}\n")
        marks.clear()
        if self.is_busy or (has_variables and self.variables.room >= 0):
            self.after_entry(sys._getframe(1), pattern % args, has_variables)

    def leave(self, last_line: int) -> None:
        marks = self.marks
        if self.is_busy:
            if self.is_cut_off:
                return
            self.review()
            self.variables.let_go(int(self.callers[-1][0]))
        call, self.room = self.callers.pop()
        line, value = self.results.pop(self.depth, (last_line, None))
        self.depth -= 1
        if line < 0:
            self.write("" if sys.exc_info()[0] is SystemExit else f"L {call}")
            return
        text = value if type(value) is int and -LONG < value < LONG else spell(value)
        before = (KNOWN_MARKS.get(tuple(marks)) or marks_event(marks)) if marks else ""
        self.put(f"{before}\x1eR {call} {line}\t{text}\n")
        marks.clear()
        if self.is_busy and self.calls < UNBUFFERED_CALLS:
            self.output.flush()
