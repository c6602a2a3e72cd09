"""The user's own compile, watched for the errors that hiding a definition brings about. It imports next to nothing."""

import os
import re
import sys
from collections.abc import Mapping, Sequence

QUIET_IN_CLANG = ("-Wno-undefined-var-template", "-Wno-undefined-func-template", "-Wno-undefined-inline")
QUIET_IN_GCC = ("-Wno-coverage-mismatch", "-Wno-missing-profile")


def exit_status(process: int) -> int:
    """As a shell gives it."""
    status = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
    return status if status >= 0 else 128 - status


def run(command: Sequence[str], environment: Mapping[str, str]) -> tuple[int, bytes]:
    """Keep its errors. On a terminal it gets one too, so that its colours stay."""
    reader, writer = os.openpty() if sys.stderr.isatty() else os.pipe()
    chunks = []
    with open(reader, "rb", buffering=0) as stream:
        try:
            actions = [(os.POSIX_SPAWN_DUP2, writer, 2)]
            process = os.posix_spawnp(command[0], list(command), environment, file_actions=actions)
        finally:
            os.close(writer)
        try:
            while chunk := stream.read(1 << 16):
                chunks.append(chunk)
        except OSError:
            # A terminal ends with an error where a pipe just ends.
            pass
    return exit_status(process), b"".join(chunks).replace(b"\r\n", b"\n")


def lacks_a_definition(errors: bytes) -> bool:
    # Any white space, since -fmessage-length breaks lines.
    return bool(errors and re.search(rb"used\s+but\s+n|but\s+is\s+not\s+defined", errors))


def quiet_flags(errors: bytes) -> tuple[str, ...]:
    """Against warnings that may be fatal.

    Clang says that a definition is out of sight; GCC, that the profile is that of the source as compiled in place.
    """
    if re.search(rb"-Wundefined-((var|func)-template|inline)", errors):
        return QUIET_IN_CLANG
    return QUIET_IN_GCC if re.search(rb"-Werror=coverage-mismatch|function [^\n]*=missing-prof", errors) else ()


def with_a_hint(errors: bytes) -> bytes:
    """With -Werror, a `static` function or variable that only hidden definitions use fails the source's own compile."""
    if re.search(rb"but not used \[\S*-Werror=unused-|-Werror,-W(unused-(function|const)|unneeded-internal)", errors):
        return errors + b"inst: if only a template's hidden definition uses that, mark it [[maybe_unused]]\n"
    return errors


def speaks_english(environment: Mapping[str, object]) -> bool:
    language = next(filter(None, map(environment.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    return str(language).startswith(("C", "en", "POSIX"))
