"""A trial link, which tells what is undefined and which files the linker read."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from scons_inst.engine.facts import Facts, digest_of
from scons_inst.engine.host import Disk, Host, Target
from scons_inst.engine.record import TRIAL_NAME, load_json, save_json
from scons_inst.errors import InstError
from scons_inst.toolchain import process
from scons_inst.toolchain.command import values_of

_UNDEFINED = re.compile(
    r"(?:undefined reference to|undefined (?:hidden |protected |internal )?symbol:|hidden symbol|protected symbol)"
    r"(?: symbol)? [`'\"]?(?:[^\n]*: )?([\w.$\x80-\U0010ffff]+)"
)
_TRACED = re.compile(r"^(?:trace: )?(?:-l\S+ \((.+)\)|\((.+)\)[^()]+|(.+?)(?:\([^()/]*\))?)$", re.MULTILINE)


@dataclass
class Probe:
    """A job. With `is_lenient`, undefined symbols are only warnings; without, it is the user's own link."""

    target: Target
    inputs: Sequence[str]
    disk: Disk
    has_instances: bool = False
    is_lenient: bool = True
    reads_exports: bool = False
    exports: frozenset[str] = frozenset()
    status: int = 0
    output: str = ""
    undefined: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        own = set(self.target.inputs)
        self._paths = [(self.disk.real(path) or path) if path in own else path for path in self.inputs]

    def __call__(self) -> None:
        link = self.target.link
        flags = ["-Wl,--no-demangle,--trace,-S"]
        if self.is_lenient:
            flags.append("-Wl,--no-fatal-warnings,--unresolved-symbols=report-all,--warn-unresolved-symbols")
            flags += ["-Wl,-z,defs,--allow-shlib-undefined"] * link.is_shared
        output = os.path.join(self.target.folder, "probe")
        flags += ["-Wl,--noinhibit-exec,--allow-multiple-definition"] * self.target.is_archive
        if any("-Map" in argument for argument in link.arguments):
            flags.append("-Wl,-Map=/dev/null")
        os.makedirs(self.target.folder, exist_ok=True)
        line = link.line(self._paths, output, flags, has_instances=self.has_instances)
        self.status, self.output = process.run(line, link.environment)
        if self.reads_exports and not self.status:
            from scons_inst.binary.reader import read_modules

            self.exports = frozenset[str]().union(*(module.defined for module in read_modules(output) or ()))
        Path(output).unlink(missing_ok=True)
        if self.status < 0 or self.status > 128:
            raise InstError(f"inst: the trial link of {self.target.name} was interrupted")
        self.undefined = sorted(set(_UNDEFINED.findall(self.output)))

    @property
    def complaints(self) -> str:
        return "\n".join(
            line for line in self.output.splitlines() if re.search("error|cannot|multiple", line) and self.status
        )

    def files(self) -> list[str]:
        """Every input, libraries included. Some linkers do not trace a library from which they took nothing."""
        lines = "\n".join(line for line in self.output.splitlines() if not re.search(r": (warning|error)|^>>>", line))
        named = dict.fromkeys(["".join(groups) for groups in _TRACED.findall(lines)])
        traced = [path for path in named if os.path.isfile(path)]
        arguments = self.target.link.arguments
        folders = list(dict.fromkeys([*values_of(arguments, "-L"), *map(os.path.dirname, traced)]))
        known = {os.path.basename(path) for path in traced}
        suffixes = (".a",) if "-static" in arguments else (".so", ".a")
        for library in values_of(arguments, "-l"):
            names = [library[1:]] if library.startswith(":") else [f"lib{library}{suffix}" for suffix in suffixes]
            if known.isdisjoint(names):
                candidates = (os.path.join(folder, name) for folder in folders for name in names)
                traced += [path for path in [next(filter(os.path.isfile, candidates), None)] if path]
        traced += [word for word in arguments if word.endswith((".a", ".so")) and os.path.isfile(word)]
        return list(dict.fromkeys(map(self.disk.logical, [*self.inputs, *traced])))


class Trial(NamedTuple):
    """What the first probe of a target came to."""

    status: int
    undefined: list[str]
    files: list[str]
    complaints: str = ""


def _state_of(target: Target, files: Sequence[str], facts: Facts) -> str:
    return digest_of(target.link.words, target.link_state, list(target.inputs), list(map(facts.peek, files)))


def trials(targets: Sequence[Target], host: Host, facts: Facts) -> list[Trial]:
    """Probe each target, unless its inputs are the same as last time. Raises BadInput for a damaged input."""
    found = {}
    for target in targets:
        stored = load_json(os.path.join(target.folder, TRIAL_NAME))
        if stored and stored[0] == _state_of(target, stored[1][2], facts):
            found[target] = Trial(*stored[1])
    probes = [Probe(target, target.inputs, host) for target in targets if target not in found]
    host.run(probes)
    for probe in probes:
        target = probe.target
        trial = found[target] = Trial(probe.status, probe.undefined, probe.files(), probe.complaints)
        if probe.status:
            for path in trial.files:
                facts.modules(path)
            if target.is_archive:
                raise InstError(f"inst: cannot tell what the LIBS of {target.name} supply:\n{probe.complaints}")
        else:
            save_json(os.path.join(target.folder, TRIAL_NAME), [_state_of(target, trial.files, facts), trial])
    return [found[target] for target in targets]
