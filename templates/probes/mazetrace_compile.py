"""Compiles a student's Python files, with probes around the body of each function that is watched.

They need lines of their own, so they are added to the syntax tree, where every line keeps its number.
`_ast` has the classes of `ast`, and takes a tenth of the time to import.
"""

from __future__ import annotations

import _ast
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any


def statements(node: Any) -> Iterator[Any]:
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for inner in getattr(node, field, ()):
            yield inner
            yield from statements(inner)


def parts(node: Any) -> Iterator[Any]:
    for field in node._fields:
        inner = getattr(node, field, None)
        for each in inner if isinstance(inner, list) else [inner]:
            if isinstance(each, _ast.AST):
                yield each
                yield from parts(each)


def place_of(node: Any) -> Any:
    return {"lineno": node.lineno, "col_offset": node.col_offset}


def probe_call(at: Any, method: str, *given: Any) -> Any:
    """`_mazetrace_.method(*given)`, placed where the node `at` begins."""
    place = place_of(at)
    callee = _ast.Attribute(_ast.Name("_mazetrace_", _ast.Load(), **place), method, _ast.Load(), **place)
    arguments = [each if isinstance(each, _ast.expr) else _ast.Constant(each, **place) for each in given]
    return _ast.Call(callee, arguments, [], **place)


def probe_statement(at: Any, method: str, *given: Any) -> Any:
    return _ast.Expr(probe_call(at, method, *given), **place_of(at))


def entry(function: _ast.FunctionDef, number: int) -> Any:
    given = function.args
    parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, *filter(None, [given.vararg])]
    names = tuple(parameter.arg for parameter in parameters)
    assigns = any(
        isinstance(part, _ast.Name) and isinstance(part.ctx, _ast.Store) for part in parts(function)
    )
    watched = (number, names, "".join(f"\t{name}=%s" for name in names), assigns)
    values = [_ast.Name(name, _ast.Load(), **place_of(function)) for name in names]
    return probe_statement(function, "enter", watched, *values)


def own_returns(node: Any) -> Iterator[Any]:
    inner = [each for each in statements(node) if isinstance(each, (_ast.FunctionDef, _ast.AsyncFunctionDef))]
    foreign = {id(each) for function in inner for each in statements(function)}
    return (each for each in statements(node) if isinstance(each, _ast.Return) and id(each) not in foreign)


class Compiler:
    """Compiles each file once. `watched` has PATH:LINE for the `def` of each function to watch."""

    def __init__(self, folder: str, watched: list[str]) -> None:
        self.folder = os.path.join(os.path.abspath(folder), "")
        self.watched = watched
        self.compiled: dict[str, CodeType] = {}

    def own_path(self, path: str) -> str | None:
        """The path below the program's folder, if it is the student's."""
        # A library's hundreds of modules are asked about after every run.
        whole = os.path.abspath(path) if path.startswith(self.folder[:-1]) else ""
        below = whole[len(self.folder) :].replace(os.sep, "/")
        return below if whole.startswith(self.folder) and below.split("/")[0] != "mazetrace" else None

    def code(self, path: str) -> CodeType:
        if path not in self.compiled:
            # Decoded here, because the copy is UTF-8 whatever its coding line says.
            with open(path, encoding="utf-8") as source:
                tree: Any = compile(source.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
            own_path = self.own_path(path)
            for node in statements(tree):
                place = f"{own_path}:{getattr(node, 'lineno', 0)}"
                if isinstance(node, _ast.FunctionDef) and place in self.watched:
                    self.add_probes(node, self.watched.index(place))
            self.compiled[path] = compile(tree, path, "exec", dont_inherit=True)
        return self.compiled[path]

    @staticmethod
    def add_probes(function: _ast.FunctionDef, number: int) -> None:
        for statement in own_returns(function):
            statement.value = probe_call(statement, "returning", statement.lineno, statement.value)
        first, place = function.body[0], place_of(function)
        has_docstring = isinstance(first, _ast.Expr) and isinstance(first.value, _ast.Constant)
        docstring, body = function.body[:has_docstring], function.body[has_docstring:]
        passing_on = [probe_statement(function, "raising"), _ast.Raise(None, None, **place)]
        leaving = [probe_statement(function, "leave", function.end_lineno)]
        guarded = _ast.Try(body, [_ast.ExceptHandler(None, None, passing_on, **place)], [], leaving, **place)
        function.body = [*docstring, entry(function, number), guarded]
