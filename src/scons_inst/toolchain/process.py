"""Running one shell command."""

import contextlib
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping
from typing import NamedTuple

from scons_inst.render import decode, encode

_LONGEST_ARGUMENT = 100_000
_SECONDS_BETWEEN_LOOKS = 1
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
    gives_up: Callable[[int], bool] | None = None,
    most: int | None = _MOST_OUTPUT,
) -> Outcome:
    """Run with messages in English. `gives_up` is told its bytes of memory now and then, and may have it killed."""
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


def _memory(process: subprocess.Popen[bytes]) -> int:
    import psutil

    total = 0
    with contextlib.suppress(psutil.Error):
        shell = psutil.Process(process.pid)
        for each in [shell, *shell.children(recursive=True)]:
            total += each.memory_info().rss
    return total


def _watch(process: subprocess.Popen[bytes], gives_up: Callable[[int], bool]) -> None:
    waiter = threading.Thread(target=process.wait, daemon=True)
    waiter.start()
    while True:
        waiter.join(_SECONDS_BETWEEN_LOOKS)
        if not waiter.is_alive():
            return
        if gives_up(_memory(process)) and waiter.is_alive():
            _kill_tree(process)
