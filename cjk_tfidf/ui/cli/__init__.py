"""The command line: it parses options, calls the Python interface and prints.

Commands import the interface only when they run, which keeps `--help` quick.
"""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.protection import protecting
from cjk_tfidf.io.write import print_text
from cjk_tfidf.ui.cli.commands import app


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on the cores that workers need
    gc.set_threshold(500_000)  # a run makes many small objects and few cycles
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))  # so that clean-up runs
    sys.stderr = sys.stderr or io.StringIO()  # it may have been closed
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # the help has Japanese in it
            if os.name == "nt" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8")  # no code page has both Japanese and Korean
    status = run(expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:])
    gc.freeze()  # spares a last search for cycles among all that was cached
    sys.exit(status)


def expanded(arguments: list[str]) -> list[str]:
    """What other shells do and Windows' don't: ~, * and ?. Brackets are only characters, as in [LINE] chat.txt."""
    from glob import glob

    def paths(argument: str) -> list[str]:
        if argument.startswith(("~/", "~\\")):
            argument = os.path.expanduser(argument)  # noqa: PTH111 - the rest stays as typed
        is_pattern = not argument.startswith("-") and ("*" in argument or "?" in argument)
        return (is_pattern and sorted(glob(argument.replace("[", "[[]")))) or [argument]  # noqa: PTH207

    return [path for argument in arguments for path in paths(argument)]


def run(arguments: list[str]) -> int:
    """The exit status: 0 for success, 1 for a failed check or a run that could not finish, 2 for wrong input."""
    try:
        with protecting(), app.make_context("cjk-tfidf", arguments) as context:
            app.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _fail(error.format_message(), 2)
    except InputError as error:
        return _fail(str(error), 2)
    except RunError as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory. Try a lower --jobs, or split the largest documents.", 1)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes at exit
    return 0


def _fail(message: str, status: int) -> int:
    print_text(f"cjk-tfidf: error: {message}", sys.stderr)
    return status
