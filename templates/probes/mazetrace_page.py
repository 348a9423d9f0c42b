"""Runs a student's Python program in a browser, where one interpreter must serve every run."""

from __future__ import annotations

import functools
import gc
import os
import sys
import traceback
from importlib.machinery import SourceFileLoader
from typing import NoReturn

import mazetrace_host
from mazetrace_compile import Compiler
from mazetrace_probe import CutOff

USUAL_RECURSION_LIMIT = 1000
# Those of `run` here, and of `run` and `execute` in the host.
OWN_FRAMES = 3
USUAL_PATH, USUAL_GET_CODE = [*sys.path], SourceFileLoader.get_code
COMPILERS: dict[str, Compiler] = {}


class Unsupported(BaseException):
    """The program needs something that only an installed Python has."""


@functools.cache
def events() -> int:
    """It is opened in the sandbox, since the snapshot that has this module can keep no open file."""
    return os.open(os.path.join(mazetrace_host.FOLDER, "events"), os.O_WRONLY | os.O_APPEND)


def leave(status: int) -> NoReturn:
    """Stands in for `os._exit`, which would end the interpreter."""
    raise CutOff(status)


def show_error(error: BaseException) -> None:
    if isinstance(error, ModuleNotFoundError):
        raise Unsupported(error.name)
    if isinstance(error, RuntimeError) and "thread" in str(error):
        raise Unsupported("threading")
    show_usual_error(error)


def check(script: str) -> str:
    """What the compiler says of a text, which is nothing if it is right."""
    try:
        with open(script, encoding="utf-8") as source:
            compile(source.read(), script, "exec", dont_inherit=True)
    except SyntaxError as error:
        return "".join(traceback.format_exception_only(error))
    return ""


def empty_scratch_folder() -> None:
    folder = os.path.join(mazetrace_host.FOLDER, "run")
    for name in os.listdir(folder):
        if os.path.isfile(path := os.path.join(folder, name)):
            os.remove(path)


def run(folder: str, script: str, watched: str) -> str:
    """How the run ends: `normal`, `failed`, or `lacks` and a name."""
    compiler = COMPILERS.setdefault(f"{script} {watched}", Compiler(folder, watched.split()))
    # The run before may have been of another copy.
    sys.path[:] = USUAL_PATH
    setattr(SourceFileLoader, "get_code", USUAL_GET_CODE)  # noqa: B010 (a method can't be assigned to)
    mazetrace_host.import_with(compiler, script)
    sys.argv = [script]
    sys.setrecursionlimit(USUAL_RECURSION_LIMIT + OWN_FRAMES)
    try:
        return "normal" if mazetrace_host.run(script, compiler, events()) else "failed"
    except Unsupported as lacking:
        return f"lacks {lacking}"
    except OSError:
        # Its output has reached the limit, which the page can see for itself.
        return "failed"


show_usual_error, mazetrace_host.show_error = mazetrace_host.show_error, show_error
setattr(os, "_exit", leave)  # noqa: B010 (a checker refuses the assignment)
gc.freeze()
