"""The `scons-inst` command. Every compile of a build passes through `run`, so that imports no other command."""

import os
import sys
from collections.abc import Sequence

from scons_inst.errors import InstError


def _run(words: list[str]) -> int:
    if words[:1] == ["run"]:
        from scons_inst.cli.launcher import launch

        return launch(words[1:])
    if words[:1] == ["refresh"] and len(words) == 2 and not words[1].startswith("-"):
        from scons_inst.frontends.launcher.refresh import refresh

        refresh(words[1])
        return 0
    from scons_inst.cli.commands import parse

    arguments = parse(words)
    status: int = arguments.run(arguments)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except InstError as error:
        print(error if str(error).startswith("inst: ") else f"scons-inst: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"scons-inst: {place}{error.strerror}", file=sys.stderr)
        return 1
    return status
