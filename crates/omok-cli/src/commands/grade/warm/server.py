"""Runs a script once for each line read, each time in a fork, and answers with its exit status.

A run's standard streams are the files .in, .out and .err in the folder above.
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

OUTPUT_LIMIT = int(sys.argv[1])
WORK = os.getcwd()
PATH = os.path.join(WORK, sys.argv[2])


def import_ahead() -> None:
    """Imports the solution's libraries once, as that takes longer than most solutions do."""
    paths = [os.path.join(at, name) for at, _, names in os.walk("../own") for name in names]
    own = {step.partition(".")[0] for path in paths for step in path.split("/")}
    libraries = {*getattr(sys, "stdlib_module_names", ()), "numpy"} - own
    for path in paths:
        for step in dis.get_instructions(load(path)):
            if step.opname == "IMPORT_NAME" and step.argval.partition(".")[0] in libraries:
                with contextlib.suppress(Exception):
                    __import__(step.argval)


def redirect() -> None:
    # The last run may have removed the folder, which has then been made again.
    os.chdir(WORK)
    write = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    for number, (name, flags) in enumerate(
        [(".in", os.O_RDONLY), (".out", write), (".err", write)]
    ):
        file = os.open(f"../{name}", flags, 0o600)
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


def load(path: str) -> types.CodeType:
    with open(path, "rb") as source:
        try:
            return compile(source.read(), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError):
            return compile("raise SystemExit(1)", path, "exec")


def serve() -> None:
    requests, replies = os.dup(0), os.dup(1)
    code = load(PATH)
    sys.path[0] = os.path.dirname(os.path.realpath(PATH))
    import_ahead()
    main = types.ModuleType("__main__")
    main.__dict__.update(__file__=PATH, __builtins__=builtins)
    sys.modules["__main__"], sys.argv = main, sys.argv[2:]
    resource.setrlimit(resource.RLIMIT_FSIZE, (OUTPUT_LIMIT + 1, OUTPUT_LIMIT + 1))
    gc.freeze()
    os.write(replies, b"ready\n")
    while request := os.read(requests, 1):
        if request == b"r":
            code = load(PATH)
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
