"""What a compile command means for hoisting, and commands derived from it."""

import itertools
import re

from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand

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
_OF_THE_MACHINE = re.compile(r"-m(?!llvm).*|--target=.*|--sysroot=.*|-B.+|--gcc-toolchain=.*|-fcf-protection.*|-E[BL]")


def objection(command: CompileCommand) -> str | None:
    """Why nothing compiled with this command can be moved."""
    pairs = itertools.product(command.arguments, _UNSUITED.items())
    return next((f"{argument} {why}" for argument, (pattern, why) in pairs if re.fullmatch(pattern, argument)), None)


def is_optimised(command: CompileCommand) -> bool:
    return [argument for argument in command.arguments if argument.startswith("-O")][-1:] not in ([], ["-O0"])


def build_kind(command: CompileCommand) -> str:
    """What decides which instances may move. An explicit instantiation is exempt from -fvisibility-inlines-hidden."""
    kind = "optimised" if is_optimised(command) else "unoptimised"
    return f"{kind} {_INLINES_HIDDEN}" if _INLINES_HIDDEN in command.arguments else kind


def bare_driver(command: CompileCommand) -> CompileCommand:
    """The compiler with nothing but the options that choose the machine."""
    words = [word for word in command.words if word not in (INPUT, OUTPUT)]
    program = list(itertools.takewhile(lambda word: not word.startswith("-"), words))
    machine = [
        word
        for before, word in itertools.pairwise(["", *words])
        if _OF_THE_MACHINE.fullmatch(word) or {before, word} & {"-target", "--sysroot", "-B"}
    ]
    return CompileCommand((*program, *machine, "-w", "-o", OUTPUT, INPUT), command.environment)
