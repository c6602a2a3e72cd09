"""Running one shell command."""

import contextlib
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from scons_inst.render import decode, encode

_LONGEST_ARGUMENT = 100_000
_MOST_OUTPUT = 1 << 26


class Outcome(NamedTuple):
    status: int
    output: str


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
    process.kill()


def run(
    line: str,
    environment: Mapping[str, str],
    gives_up: Callable[[float], bool] | None = None,
    most: int | None = _MOST_OUTPUT,
) -> Outcome:
    """Run with messages in English. `gives_up` is asked every second, with the seconds spent, whether to kill it."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as script:
        script.write(encode(line))
        script.seek(0)
        process = subprocess.Popen(
            ["/bin/sh", "-c", line] if len(line) < _LONGEST_ARGUMENT else ["/bin/sh", "-s"],
            env={**environment, "LC_ALL": "", "LC_MESSAGES": "C", "LANGUAGE": "C"},
            stdin=script,
            stdout=output,
            stderr=output,
        )
        if gives_up:
            _watch(process, gives_up)
        status = process.wait()
        output.seek(0)
        return Outcome(status, decode(output.read(most)))


def _watch(process: subprocess.Popen[bytes], gives_up: Callable[[float], bool]) -> None:
    start = time.monotonic()
    waiter = threading.Thread(target=process.wait, daemon=True)
    waiter.start()
    while True:
        waiter.join(1)
        if not waiter.is_alive():
            return
        if gives_up(time.monotonic() - start) and waiter.is_alive():
            _kill_tree(process)
