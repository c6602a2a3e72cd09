"""A compile through the launcher. It is the user's own, unless the source cannot do without a definition."""

import os
import sys

from scons_inst.frontends.launcher import notes
from scons_inst.frontends.launcher.arguments import Invocation
from scons_inst.toolchain import users_compile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scons_inst.cache.manifest import Place


def object_of(call: Invocation) -> str:
    return call.value("-o") or os.path.splitext(os.path.basename(call.files[0]))[0] + ".o"


def _compile_one(call: Invocation) -> int:
    environment, path = dict(os.environ), object_of(call)
    status, errors = users_compile.run(call.command, environment)
    if status and (quiet := users_compile.quiet_flags(errors)) is users_compile.QUIET_IN_CLANG:
        status, errors = users_compile.run([*call.command, *quiet], environment)
    definitions: dict[str, Place] = {}
    if users_compile.lacks_a_definition(errors) or (status and not users_compile.speaks_english(environment)):
        from scons_inst.frontends.launcher import rescues

        if outcome := rescues.rescue(call, path):
            status, errors, definitions = outcome
    sys.stderr.buffer.write(users_compile.with_a_hint(errors))
    if not status and os.path.isfile(path):
        notes.save(
            path,
            folder=os.getcwd(),
            arguments=call.in_full,
            environment={name: environment[name] for name in notes.SEARCH_VARIABLES if name in environment},
            checksums=[notes.checksum(path)],
            definitions=definitions,
        )
    return status


def run(call: Invocation) -> int:
    if len(call.files) == 1 and call.languages.get(call.files[0]) == "c++":
        return _compile_one(call)
    if call.value("-o") or call.files != list(call.languages) or "c++" not in call.languages.values():
        return pass_through(call)
    stems = [os.path.splitext(os.path.basename(source))[0] for source in call.files]
    calls = [call.compile_of(source, f"{stem}.o", call.items) for source, stem in zip(call.files, stems, strict=True)]
    return max(map(run, calls))


def pass_through(call: Invocation) -> int:
    return users_compile.exit_status(os.posix_spawnp(call.command[0], call.command, os.environ))
