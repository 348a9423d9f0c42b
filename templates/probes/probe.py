"""Runs a student's Python program, as instrument.py has compiled it. Its probes call `Probe`.

It starts once for each test maze, so it imports only what Python has loaded already.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FunctionType, TracebackType

EVENTS = os.open(os.environ["MAZETRACE_EVENTS"], os.O_WRONLY | os.O_APPEND)
BITS = os.environ["MAZETRACE_MAZE"]
MAX_CALLS = int(os.environ["MAZETRACE_CALLS"])
MAX_DEPTH = int(os.environ["MAZETRACE_DEPTH"])


def arguments(
    function: FunctionType, args: tuple[object, ...], named: dict[str, object]
) -> dict[str, object]:
    """The value of each parameter in a call, in the order of the parameters."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    plain = names[: code.co_argcount]
    given = dict(zip(reversed(plain), reversed(function.__defaults__ or ())))
    given.update(function.__kwdefaults__ or {}, **dict(zip(plain, args)))
    given.update(named)
    return {name: given.get(name) for name in names}


def write(line: str) -> None:
    os.write(EVENTS, f"{line}\n".encode())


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
    calls = 0
    depth = 0
    line = 0

    def bit(self, index: int) -> bool:
        return BITS[index] == "1"

    def text(self, index: int, text: str, first: int, second: int) -> str:
        pair, bits = (chr(second), chr(first)), iter(BITS[index:])
        return "".join(pair[next(bits) == "1"] if char in pair else char for char in text)

    def returning(self, line: int, value: object) -> object:
        self.line = line
        return value

    def watch(self, number: int, last_line: int) -> Callable[[FunctionType], Callable[..., object]]:
        def decorate(function: FunctionType) -> Callable[..., object]:
            def watched(*args: object, **named: object) -> object:
                given = arguments(function, args, named)
                if self.calls == MAX_CALLS or self.depth == MAX_DEPTH:
                    write("B" if self.calls == MAX_CALLS else "D")
                    os._exit(0)
                self.calls += 1
                call = self.calls
                write(f"E {call} {number} " + " ".join(n for pair in given.items() for n in numbers(*pair)))
                self.depth += 1
                sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * self.depth + 1000))
                try:
                    value = function(*args, **named)
                except BaseException:
                    write(f"L {call}")
                    raise
                finally:
                    self.depth -= 1
                write(f"R {call} {self.line or last_line} {describe(value)}")
                self.line = 0
                return value

            watched.__name__ = function.__name__
            return watched

        return decorate


def show_error(kind: type[BaseException], error: BaseException, calls: TracebackType | None) -> None:
    """Prints the traceback that the program would have had without us."""
    import traceback

    report = traceback.TracebackException(kind, error, calls)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in (__file__, "<string>")]
    sys.stderr.writelines(report.format())


def main(script: str) -> None:
    folder, file = os.path.split(script)
    vars(builtins)["_mazetrace_"] = Probe()
    # Pauses that animate the search would only use up the time limit.
    time.sleep = lambda _: None
    sys.excepthook = show_error
    sys.argv = [script]
    sys.path.insert(0, folder)
    cached = f"{os.path.splitext(file)[0]}.{sys.implementation.cache_tag}.pyc"
    with open(os.path.join(folder, "__pycache__", cached), "rb") as compiled:
        code = marshal.loads(compiled.read()[16:])
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__file__ = script
    exec(code, vars(program))  # noqa: S102 (running it is the whole job)
