"""Runs main.py once for each line read, each time in a fork, and answers with its exit status.

A run's standard streams are the files .in, .out and .err in the current folder.
"""

import atexit
import builtins
import contextlib
import dis
import gc
import os
import resource
import sys
import types

PATH = os.path.abspath("main.py")
OUTPUT_LIMIT = int(sys.argv[1])


def import_ahead(code: types.CodeType) -> None:
    """Imports the solution's libraries once, as that takes longer than most solutions do."""
    libraries = {*getattr(sys, "stdlib_module_names", ()), "numpy"}
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME" and step.argval.partition(".")[0] in libraries:
            with contextlib.suppress(Exception):
                __import__(step.argval)


def redirect() -> None:
    write = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    for number, (name, flags) in enumerate(
        [(".in", os.O_RDONLY), (".out", write), (".err", write)]
    ):
        file = os.open(name, flags, 0o600)
        os.dup2(file, number)
        os.close(file)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code: types.CodeType, main: types.ModuleType) -> int:
    """Does what the interpreter does with a script, but for tearing itself down."""
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException as error:
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # Files that the solution left open are written once nothing refers to them.
    main.__dict__.clear()
    return status & 0xFF


def load() -> types.CodeType:
    with open(PATH, "rb") as source:
        try:
            return compile(source.read(), PATH, "exec", dont_inherit=True)
        except SyntaxError:
            return compile("raise SystemExit(1)", PATH, "exec")


def serve() -> None:
    requests, replies = os.dup(0), os.dup(1)
    code = load()
    import_ahead(code)
    main = types.ModuleType("__main__")
    main.__dict__.update(__file__=PATH, __builtins__=builtins)
    sys.modules["__main__"], sys.argv = main, ["main.py"]
    resource.setrlimit(resource.RLIMIT_FSIZE, (OUTPUT_LIMIT + 1, OUTPUT_LIMIT + 1))
    gc.freeze()
    os.write(replies, b"ready\n")
    while request := os.read(requests, 1):
        if request == b"r":
            code = load()
            continue
        child = os.fork()
        if child == 0:
            status = 120
            try:
                os.close(requests)
                os.close(replies)
                redirect()
                status = run(code, main)
            finally:
                os._exit(status)
        os.write(replies, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


serve()
