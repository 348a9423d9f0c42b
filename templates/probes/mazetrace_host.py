"""Runs a student's Python program, again for each order that comes.

Each run gets new streams, a new `__main__` and new copies of the student's other modules.
It imports little more than what Python has loaded already, since starting is most of the cost.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import itertools
import os
import random
import sys
import time
from importlib.machinery import SourceFileLoader

from mazetrace_compile import Compiler
from mazetrace_probe import CutOff, Probe

FOLDER = os.environ["MAZETRACE_FOLDER"]
STACK = 128 << 20
USUAL_SEEDING = random.Random.seed
OWN_MODULES = sys.modules.keys() - {"__main__"}
CLOCKS = {name: vars(time)[name] for name in ("time", "time_ns", "perf_counter", "perf_counter_ns")}

# Pauses that animate the search would only use up the time limit.
time.sleep = lambda _: None


def open_streams() -> None:
    """The last run may have closed them, or read to the end."""
    appending = os.O_WRONLY | os.O_APPEND
    for number, (name, flags) in enumerate(
        [("stdin", os.O_RDONLY), ("stdout", appending), ("stderr", appending)]
    ):
        opened = os.open(os.path.join(FOLDER, name), flags)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        stream = open(  # noqa: SIM115 (it is the program's to use)
            number, "w" if number else "r", encoding="utf-8", errors="backslashreplace", closefd=False
        )
        vars(sys).update({name: stream, f"__{name}__": stream})


def show_error(error: BaseException) -> None:
    """Prints the traceback that the program would have had without us."""
    if vars(builtins)["_mazetrace_"].switch:
        # Most edits fail, and nobody reads why. A traceback would cost more than the run.
        print(type(error).__name__, file=sys.stderr)
        return
    import traceback

    report = traceback.TracebackException.from_exception(error)
    ours = ("mazetrace", "<", os.path.dirname(__file__))
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    sys.stderr.writelines(report.format())


def wait_for_threads() -> None:
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if (
            threading
            and thread not in (threading.main_thread(), threading.current_thread())
            and not thread.daemon
        ):
            thread.join()


def execute(script: str, compiler: Compiler) -> bool:
    """Whether the program ends without an error."""
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__file__ = script
    try:
        exec(compiler.code(script), vars(program))  # noqa: S102 (running it is the whole job)
    except CutOff:
        return True
    except SystemExit as leaving:
        if not isinstance(leaving.code, (int, type(None))):
            print(leaving.code, file=sys.stderr)
        return not leaving.code
    except BaseException as error:  # noqa: BLE001 (Python itself would report any)
        show_error(error)
        return False
    return True


def fix_lots(seed: int) -> None:
    """Makes a random maze the same in every run, also where the program asks for a fresh seed."""
    lots = random.Random(seed)

    def reseed(generator: random.Random, a: int | None = None, version: int = 2) -> None:
        USUAL_SEEDING(generator, lots.getrandbits(32) if a is None else a, version)

    setattr(random.Random, "seed", reseed)  # noqa: B010 (a method can't be assigned to)
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=lots.randbytes)
    random.seed(seed)


def fix_clock(seed: int) -> None:
    """Gives the program a clock that moves only when it is read."""
    nanoseconds = itertools.count(seed * 10**9, 11 * 10**6).__next__
    for name in CLOCKS:
        vars(time)[name] = nanoseconds if name.endswith("_ns") else lambda: nanoseconds() / 1e9


def new_probe(events: int) -> Probe:
    with open(os.path.join(FOLDER, "request"), encoding="utf-8") as file:
        request = file.read().split("\n")
    if request[0].split()[4] == "0":
        return Probe(request, events)
    from mazetrace_teller import Teller

    return Teller(request, events)


def run(script: str, compiler: Compiler, events: int) -> bool:
    os.chdir(os.path.join(FOLDER, "run"))
    open_streams()
    probe = vars(builtins)["_mazetrace_"] = new_probe(events)
    fix_lots(probe.seed)
    # A recording, and a run with no probes, show what the program prints. That may be the time that it took.
    if type(probe) is Probe and compiler.watched:
        fix_clock(probe.seed)
    else:
        vars(time).update(CLOCKS)
    is_normal = execute(script, compiler)
    wait_for_threads()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not getattr(stream, "closed", True):
            stream.flush()
    forget_modules(compiler)
    return is_normal


def is_students(module: object, compiler: Compiler) -> bool:
    """A package without an `__init__.py` has only its folders."""
    names = getattr(module, "__dict__", {})
    file = names.get("__file__")
    if isinstance(file, str):
        return compiler.own_path(file) is not None
    folders = getattr(names.get("__spec__"), "submodule_search_locations", None)
    return any(map(compiler.own_path, folders or ()))


def forget_modules(compiler: Compiler) -> None:
    """Also closes the files that they hold, which must not happen in the middle of the next run."""
    loaded = [name for name in list(sys.modules) if name not in OWN_MODULES]
    for name in [name for name in loaded if is_students(sys.modules.get(name), compiler)]:
        vars(sys.modules.pop(name)).clear()
    gc.collect()


def import_with(compiler: Compiler, script: str) -> None:
    """Has the student's other modules compiled with their probes too."""
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> object:
        return compiler.code(loader.path) if compiler.own_path(loader.path) else usual(loader, name)

    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010 (a method can't be assigned to)
    sys.path.insert(0, os.path.dirname(script))
    # The student's editor may have put any of the project's folders on the path.
    folders = sorted(folder for folder, _, _ in os.walk(compiler.folder))
    sys.path += [compiler.folder, *filter(compiler.own_path, folders)]


def serve(script: str, watched: str, *arguments: str) -> None:
    compiler = Compiler(os.path.join(FOLDER, "build"), watched.split())
    import_with(compiler, script)
    events = os.open(os.path.join(FOLDER, "events"), os.O_WRONLY | os.O_APPEND)
    resident = os.environ.get("MAZETRACE_RESIDENT")
    orders = os.open(os.path.join(FOLDER, "orders"), os.O_RDONLY) if resident == "pipe" else os.dup(0)
    gc.freeze()
    while True:
        sys.argv = [script, *arguments]
        is_normal = run(script, compiler, events)
        if not resident:
            os._exit(0 if is_normal else 1)
        with open(os.path.join(FOLDER, "replies"), "ab", buffering=0) as reply:
            reply.write(b"0" if is_normal else b"1")
        if not os.read(orders, 1):
            os._exit(0)


def main(*arguments: str) -> None:
    if sys.platform == "linux":
        serve(*arguments)
    else:
        # Elsewhere the first thread's stack can't be made larger.
        import threading

        threading.stack_size(STACK)
        thread = threading.Thread(target=serve, args=arguments)
        thread.start()
        thread.join()
