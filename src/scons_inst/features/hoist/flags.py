"""What a compile command means for hoisting."""

import itertools
import re

from scons_inst.toolchain.command import CompileCommand

_UNSUITED = {
    r"-flto.*": "leaves code generation to the link",
    r"--coverage|-fprofile-(?!dir|update).*|-ftest-coverage|-fauto-profile.*": "ties the code to its source's counters",
    r"-fsanitize=.*": "registers each object's data at start-up",
    r"-fmodules.*|-fmodule-.*": "brings in code without headers",
    r"-f(file|macro|debug)-prefix-map=[^/$].*": "renames relative paths, and would miss those of the generated files",
    r"-fno-implicit-(inline-)?templates|-fno-weak": "changes where instances are compiled",
    r"@.*": "holds options that cannot be seen",
}
_INLINES_HIDDEN = "-fvisibility-inlines-hidden"


def objection(command: CompileCommand) -> str | None:
    """Why nothing compiled with this command can be moved."""
    pairs = itertools.product(command.arguments, _UNSUITED.items())
    return next((f"{argument} {why}" for argument, (pattern, why) in pairs if re.fullmatch(pattern, argument)), None)


def build_kind(command: CompileCommand) -> str:
    """What decides which instances may move. An explicit instantiation is exempt from -fvisibility-inlines-hidden."""
    kind = "optimised" if command.is_optimised else "unoptimised"
    return f"{kind} {_INLINES_HIDDEN}" if _INLINES_HIDDEN in command.arguments else kind
