"""Compiles generated sources, and remembers each outcome for as long as the files that it read are the same."""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scons_inst.engine.facts import Facts, digest_of, digest_of_file
from scons_inst.engine.growth import EndlessGrowth, Watchdog
from scons_inst.engine.host import Cache, Host
from scons_inst.engine.includes import Includes, detour_flags, way_to_top
from scons_inst.engine.record import load_json, save_json
from scons_inst.errors import InstError
from scons_inst.render import decode, encode, write_atomically
from scons_inst.toolchain import diagnostics, identity, process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.depfile import files_in_rule

# A generated source uses less of its headers than the user's does, and includes files that are not headers.
_QUIET = ["unused-function", "unused-variable", "unused-const-variable", "unused-macros", "fatal-errors"]
_QUIET_IN_GCC = ["subobject-linkage", "mismatched-tags"]
_QUIET_IN_CLANG = [
    "unknown-warning-option",
    "header-hygiene",
    "unneeded-internal-declaration",
    "unused-member-function",
    "unused-template",
    "weak-template-vtables",
    "mismatched-tags",
    "undefined-var-template",
    "undefined-func-template",
    "instantiation-after-specialization",
]
_ENVIRONMENT = ("CPATH", "CPLUS_INCLUDE_PATH")


@dataclass
class Compilation:
    """A request to compile a text and, once it has run, the outcome."""

    command: CompileCommand
    text: str
    roots: Sequence[str]
    """The files that the text includes."""
    only_lists_files: bool = False
    stem: str = ""
    status: int = 0
    output: str = ""
    files: list[str] = field(default_factory=list)
    """All that the compiler read, in order. A listing that has them from the start is only remembered."""
    is_fresh: bool = False

    @property
    def source(self) -> str:
        return f"{self.stem}.cpp"

    @property
    def object(self) -> str:
        return f"{self.stem}.o"


def include_name(path: str, folder: str) -> str:
    """How a file in `folder` names another in quotes."""
    name = path if os.path.isabs(path) else os.path.join(way_to_top(folder), path).removeprefix("./")
    if re.search(r'["\n\r]', name):
        raise InstError(f"inst: an #include cannot name {path!r}; take the quote or line break out of its name")
    return name


class Compiler:
    def __init__(self, name: str, folder: str, host: Host, facts: Facts, cache: Cache | None = None) -> None:
        self.name = name
        self.folder = folder
        self._host = host
        self._facts = facts
        self._cache = cache
        self._includes: dict[object, Includes] = {}
        self.stems: set[str] = set()
        self.way_to_top = way_to_top(folder)
        self._detour = f"{folder}/{self.way_to_top}/"
        self.others = 0
        """How many more targets than the named one it works for."""
        self.step: str | None = None
        """What to announce if anything has to be compiled."""

    def toolchain(self, command: CompileCommand) -> identity.Toolchain:
        known, key = self._facts.library.shared, (command.without_macros, *map(command.environment.get, _ENVIRONMENT))
        if key not in known:
            known[key] = identity.ask(command)
        answer = known[key]
        assert isinstance(answer, identity.Toolchain)
        return answer

    def includes(self, command: CompileCommand) -> Includes:
        if command not in self._includes:
            self._includes[command] = Includes(self._facts, command, self.toolchain(command))
        return self._includes[command]

    def include_line(self, path: str, command: CompileCommand) -> str:
        """A system header is named through the search path, so that it stays one for the compiler's warnings."""
        name = self.includes(command).name_on_path(path) if os.path.isabs(path) else None
        if name and ">" not in name:
            return f"#include <{name}>"
        return f'#include "{include_name(self._facts.disk.real(path) or path, self.folder)}"'

    def flags(self, command: CompileCommand) -> list[str]:
        is_clang = self.toolchain(command).is_clang
        flags = [f"-Wno-{name}" for name in _QUIET + (_QUIET_IN_CLANG if is_clang else _QUIET_IN_GCC)]
        flags += [
            "-fdiagnostics-color=never",
            "-fmessage-length=0",
            "-ferror-limit=0" if is_clang else "-fmax-errors=0",
        ]
        flags += ["-fpch-deps"] * (not is_clang)
        if command.is_cxx98:
            flags.append("-w")
        if not is_clang and command.is_lto:
            flags.append("-ffat-lto-objects")
        return flags

    def run(self, compilations: Sequence[Compilation]) -> None:
        waiting: dict[str, list[Compilation]] = {}
        shared_keys = {}
        for each in compilations:
            includes = self.includes(each.command)
            possible = sorted(includes.possible([*includes.forced, *each.roots]))
            programs = self._facts.digests(map(self._facts.disk.logical, self.toolchain(each.command).programs))
            environment = [each.command.environment.get(name) for name in _ENVIRONMENT]
            key = digest_of(each.command.words, each.text, each.only_lists_files, possible, programs, environment)
            each.stem = os.path.join(
                self.folder, f"{'includes' if each.only_lists_files else 'templateInst'}_{key[:10]}"
            )
            self.stems.add(os.path.basename(each.stem))
            if self._cache:
                contents = digest_of(each.stem, list(map(self._facts.peek, possible)))
                shared_keys[each.stem] = os.path.join(self._cache.folder, contents)
            places = [
                each.stem,
                self._facts.library.compiled.get(os.path.basename(each.stem)),
                shared_keys.get(each.stem),
            ]
            if each.only_lists_files and each.files:
                self._remember(each, each.files, shared_keys.get(each.stem))
            elif not any(self._recall(each, place) for place in places if place):
                waiting.setdefault(each.stem, []).append(each)
        firsts = [same[0] for same in waiting.values()]
        commands = [self._line(each) for each in firsts if not each.only_lists_files]
        if commands and self.step:
            self._host.announce(
                self.name, self.step + f", shared with {self.others} more" * bool(self.others), commands
            )
            self.step = None
        self._host.run([self._job(each) for each in firsts])
        for first, *others in waiting.values():
            rule = Path(f"{first.stem}.d")
            read = files_in_rule(decode(rule.read_bytes())) if rule.exists() else []
            rule.unlink(missing_ok=True)
            self._remember(first, read, shared_keys.get(first.stem))
            for other in others:
                other.status, other.output, other.files = first.status, first.output, first.files

    def _line(self, each: Compilation) -> str:
        listing = ["-M"] if each.only_lists_files else ["-MD"]
        flags = [*self.flags(each.command), *detour_flags(self.folder), *listing, "-MT", "x", "-MF", f"{each.stem}.d"]
        return each.command.line(each.source, os.devnull if each.only_lists_files else each.object, *flags)

    def _job(self, each: Compilation) -> Callable[[], None]:
        line = self._line(each)

        def compile_it() -> None:
            for suffix in (".json", ".o", ".d"):
                Path(each.stem + suffix).unlink(missing_ok=True)
            write_atomically(each.source, encode(each.text))
            watchdog = Watchdog(each.command, each.source)
            each.status, output = process.run(line, each.command.environment, watchdog)
            each.output, each.is_fresh = output.replace(self._detour, ""), True
            if each.status and (watchdog.chain or diagnostics.is_too_deep(output)):
                chain = watchdog.chain or diagnostics.instantiation_chain(each.output)
                raise EndlessGrowth(self.name, chain, "what the compiler can instantiate")
            if each.status and not diagnostics.errors_in(output, each.source):
                raise InstError(f"inst: the compiler failed on {each.source} (status {each.status})\n{output[-3000:]}")

        return compile_it

    def _remember(self, each: Compilation, read: Sequence[str], shared_stem: str | None) -> None:
        each.files = [path for path in dict.fromkeys(map(self._facts.disk.logical, read)) if path != each.source]
        includes = self.includes(each.command)
        # The compiler may leave out what a precompiled header holds.
        digests = self._facts.digests([*each.files, *includes.reach(includes.forced)])
        self._facts.library.digests.pop(each.object, None)
        if not read:
            # Without the list, as after a missing header, nothing tells when the outcome would change.
            return
        has_object = not each.status and not each.only_lists_files
        memo = [each.status, each.output, digests, digest_of_file(each.object) if has_object else None]
        save_json(f"{each.stem}.json", memo)
        self._facts.library.compiled[os.path.basename(each.stem)] = each.stem
        if shared_stem and self._cache and self._cache.is_writable:
            with contextlib.suppress(OSError):
                if has_object:
                    write_atomically(f"{shared_stem}.o", Path(each.object).read_bytes())
                save_json(f"{shared_stem}.json", memo)

    def _recall(self, each: Compilation, stem: str) -> bool:
        memo = load_json(f"{stem}.json")
        if not memo:
            return False
        status, output, digests, object_digest = memo
        if any(self._facts.peek(path) != digest for path, digest in digests.items()):
            return False
        if object_digest and not (os.path.isfile(f"{stem}.o") and digest_of_file(f"{stem}.o") == object_digest):
            return False
        if stem != each.stem:
            if object_digest:
                write_atomically(each.object, Path(f"{stem}.o").read_bytes())
                self._facts.library.digests.pop(each.object, None)
            save_json(f"{each.stem}.json", memo)
        if object_digest and not os.path.isfile(each.source):
            write_atomically(each.source, encode(each.text))
        each.status, each.output, each.files = status, output, list(self._facts.digests(digests))
        return True

    def forget_the_rest(self) -> None:
        """Delete the outcomes that this run had no use for."""
        for path in Path(self.folder).glob("*_*.*"):
            if path.stem not in self.stems:
                path.unlink()
