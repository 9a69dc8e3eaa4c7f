"""Runs a solution again and again in one interpreter, each time as if it were the first."""

import ast
import atexit
import builtins
import errno
import gc
import importlib
import json
import linecache
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from os import write
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

OWN = "/own/"
# Packages that people install, and that the command would then have.
PACKAGES = {"numpy", "scipy", "pandas", "numba", "sympy", "matplotlib", "sortedcontainers"}
# What an older Python still has.
PACKAGES |= {"cgi", "cgitb", "distutils", "imghdr", "imp", "lib2to3", "asyncore", "telnetlib"}
PACKAGES |= {"aifc", "audioop", "chunk", "crypt", "nis", "nntplib", "pipes", "sndhdr", "sunau"}
WINDOWS_MODULES = {"msvcrt", "winreg", "winsound"}
FRAMES_SHOWN = 12
RECURSION_LIMIT = sys.getrecursionlimit()
# Solutions ask for a million frames out of habit. A browser's stack cannot unwind so many.
DEEPEST_RECURSION = 3000
set_recursion_limit = sys.setrecursionlimit

file: str
code: CodeType
# Each container that a solution is likely to change, with a copy of how it began.
originals: list[tuple[Any, Any]] = []


def stop(_signal: int, _frame: FrameType | None) -> None:
    """Once the time is up, the runner ends the run at its next write."""
    write(2, b"\n")


def leave(status: object = None) -> NoReturn:
    raise SystemExit(status)


def imported(tree: ast.AST) -> list[ModuleType]:
    modules = []
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in names:
            # The solution meets the error itself, when it reaches that line.
            with suppress(Exception):
                modules.append(importlib.import_module(name))
    return [module for module in modules if isinstance(module, ModuleType)]


def load(path: str, source: str, starter: str | None) -> str | None:
    """Compiles the solution. Returns its syntax error, if it has one."""
    global code, file
    file = path
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        code = compile(source, file, "exec", dont_inherit=True)
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return "".join(traceback.format_exception_only(error))
    if starter:
        code = compile(starter, "<harness>", "exec")
    sys.argv = [file]
    namespaces = [vars(module) for module in {builtins, sys, *imported(tree)}]
    if file.startswith(OWN):
        # As in the command, a script may import from any folder above it.
        steps = file.split("/")
        sys.path[:0] = ["/".join(steps[:end]) for end in range(len(steps) - 1, 1, -1)]
        found = [step for _, folders, files in os.walk(OWN) for step in folders + files]
        for name in {step.partition(".")[0] for step in found}:
            if not name.startswith("_") and name not in sys.builtin_module_names:
                sys.modules.pop(name, None)
    containers: list[Any] = [*namespaces, sys.path, sys.argv, vars(os.environ)["_data"]]
    originals.extend((container, container.copy()) for container in containers)
    atexit._clear()
    # Collections after a run then look only at what the run made.
    gc.collect()
    gc.freeze()
    return None


def note_lack(error: BaseException, frames: traceback.StackSummary) -> None:
    """Tells the runner if the error is that of a browser, and not of the solution."""
    name = None
    if isinstance(error, ModuleNotFoundError) and error.name:
        is_known = error.name.partition(".")[0] in {*PACKAGES, *sys.stdlib_module_names}
        name = error.name if is_known and error.name not in WINDOWS_MODULES else None
    elif isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP):
        name = ""
    own = [frame for frame in frames if frame.filename == file or frame.filename.startswith(OWN)]
    if name is not None and own:
        lack = {"name": name or own[-1].line, "file": own[-1].filename, "line": own[-1].lineno}
        with open("/tmp/.lack", "w") as note:
            json.dump(lack, note)


def execute(main: ModuleType) -> int:
    try:
        try:
            exec(code, vars(main))
        finally:
            atexit._run_exitfuncs()
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) & 0xFF
        print(end.code, file=sys.__stderr__)
        return 1
    except BaseException as error:
        # A runaway's memory is still held by its variables, and the traceback needs a little.
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            vars(main).clear()
        report = traceback.TracebackException.from_exception(error, limit=-FRAMES_SHOWN)
        report.stack[:] = [frame for frame in report.stack if frame.filename != "<harness>"]
        note_lack(error, report.stack)
        write(2, "".join(report.format()).encode(errors="replace"))
        return 1
    return 0


def restore() -> None:
    for container, original in originals:
        with suppress(Exception):
            if container == original:
                continue
        if isinstance(container, list):
            container[:] = original
        else:
            for key in container.keys() - original.keys():
                # A package gains a name only the first time that one of its modules is imported.
                if not isinstance(container[key], ModuleType):
                    del container[key]
            container.update(original)
    if file.startswith(OWN):
        for name, module in list(sys.modules.items()):
            if OWN in str(getattr(module, "__file__", None) or getattr(module, "__path__", "")):
                del sys.modules[name]
    set_recursion_limit(RECURSION_LIMIT)
    if "random" in sys.modules:
        sys.modules["random"].seed()


def run() -> int:
    """Runs the solution on the files that are open as 0, 1 and 2. Returns its exit code."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = file
    streams = [os.fdopen(fd, way, encoding="utf-8", closefd=False) for fd, way in enumerate("rww")]
    for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
        vars(sys).update({name: stream, f"__{name}__": stream})
    status = execute(main)
    for stream in (sys.stdout, sys.stderr, *streams[1:]):
        with suppress(Exception):
            stream.flush()
    restore()
    # Files that the solution left open are flushed and closed now, not during the next run.
    vars(main).clear()
    gc.collect()
    return status


signal.signal(signal.SIGINT, stop)
sys.dont_write_bytecode = True
sys.setrecursionlimit = lambda limit: set_recursion_limit(min(limit, DEEPEST_RECURSION))
vars(builtins).update(exit=leave, quit=leave)
os._exit = leave
# Solutions start a thread only to get a deeper stack. There are none here, so it runs at once.
threading.stack_size = lambda size=0: 0
threading.Thread.start = lambda self: self.run()  # type: ignore[method-assign]
threading.Thread.join = lambda self, timeout=None: None  # type: ignore[method-assign]
