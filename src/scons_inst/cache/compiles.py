"""Compiles generated sources, and remembers each outcome for as long as the files that it read are the same.

Work that needs one compile after another is written as a task: a generator that yields each compilation and is sent
its outcome. `Compiler.run` takes many tasks, and compiles in parallel what they all wait for.

    def task() -> Task[bool]:
        compiled = yield Compilation(command, "int main() {}", roots=())
        return compiled.status == 0
"""

import contextlib
import functools
import gzip
import itertools
import os
import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Protocol, TypeVar

from scons_inst.cache.digests import digest_of, digest_of_file
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.json_files import load_json, save_json
from scons_inst.cache.reads import Reads
from scons_inst.errors import InstError
from scons_inst.render import decode, encode, write_atomically
from scons_inst.toolchain import diagnostics, identity, process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.depfile import files_in_rule
from scons_inst.toolchain.detour import Detour
from scons_inst.toolchain.growth import MOST_MEMORY, EndlessGrowth, Watchdog

_ENVIRONMENT = ("CPATH", "CPLUS_INCLUDE_PATH")
_OUTPUT_FORMS = re.compile(r"-save-temps.*|-P|-C|-CC")


class Product(Enum):
    """Each with the start of its file's name, its suffix, and the options that make it."""

    OBJECT = ("templateInst", ".whole", ())
    ASSEMBLY = ("compare", ".s", ("-S",))
    OBJECT_TO_COMPARE = ("ownCode", ".whole", ("-g0", "-w"))
    MESSAGES = ("check", ".none", ("-fsyntax-only", "-w"))
    PREPROCESSED = ("scan", ".ii.gz", ("-E", "-dD", "-w"))

    def __init__(self, prefix: str, suffix: str, flags: tuple[str, ...]) -> None:
        self.prefix, self.suffix, self.flags = prefix, suffix, flags


@dataclass(frozen=True)
class Compilation:
    command: CompileCommand
    text: str
    roots: Sequence[str]
    """The files that the text includes."""
    product: Product = Product.OBJECT
    base_file: str = ""
    """What `__BASE_FILE__` is to give."""
    written_as: str = ""
    """Where the compiler is to write the object, if that must not depend on the text: a profile is named after it."""
    owner: str = ""
    """The name of the source that the text is a copy of."""
    quiet_flags: Sequence[str] = ()
    """Options that only turn warnings off. The object is the same without them, so it has the same name."""


@dataclass(frozen=True)
class Compiled:
    compilation: Compilation
    stem: str
    status: int
    output: str
    is_fresh: bool

    @property
    def source(self) -> str:
        return f"{self.stem}.cpp"

    @property
    def path(self) -> str:
        """Of what it made."""
        return self.stem + self.compilation.product.suffix

    def read(self) -> bytes:
        data = Path(self.path).read_bytes()
        return gzip.decompress(data) if self.path.endswith(".gz") else data


Result = TypeVar("Result")
Task = Generator[Compilation, Compiled, Result]


@dataclass(frozen=True)
class SharedCache:
    """A folder of compiled instances that outlives the build tree."""

    folder: str
    is_writable: bool


class Runner(Protocol):
    def run(self, jobs: Sequence[Callable[[], object]]) -> None:
        """Run the jobs, in parallel as far as the user allows."""

    def announce(self, target: str, step: str, commands: Sequence[str]) -> None:
        """Say in one line that a round is about to compile."""

    def progress(self, target: str, owner: str, number: int, total: int) -> None:
        """Say that one of several compiles starts. It is called from the jobs."""


def _just(compilation: Compilation) -> Task[Compiled]:
    return (yield compilation)


class Compiler:
    def __init__(self, name: str, folder: str, runner: Runner, reads: Reads, cache: SharedCache | None = None) -> None:
        """`name` is that of the target, and `folder` takes the files."""
        self.name = name
        self.folder = folder
        self.detour = Detour(folder)
        self.used: set[str] = set()
        """The names, without a suffix, of all that it has been asked for."""
        self.shown: set[str] = set()
        """The generated sources that stay for people and debuggers to read."""
        self.entries: dict[str, dict[str, str]] = {}
        """How each object is compiled, as in a compilation database."""
        self.step: str | None = None
        """What to announce if any object has to be compiled."""
        self.trusts_only_noted_records = False
        """For a caller that goes by a manifest. A later build that failed may have left other records."""
        self._runner = runner
        self._reads = reads
        self._cache = cache
        self._outcomes: dict[str, tuple[int, str]] = {}
        self.includes = functools.cache(self._includes)

    def toolchain(self, command: CompileCommand) -> identity.Toolchain:
        known, key = self._reads.run.toolchains, (command.without_macros, *map(command.environment.get, _ENVIRONMENT))
        if key not in known:
            known[key] = identity.ask(command)
        return known[key]

    def _includes(self, command: CompileCommand) -> IncludeGraph:
        return IncludeGraph(self._reads, command, self.toolchain(command))

    def compile(self, compilations: Sequence[Compilation]) -> list[Compiled]:
        return self.run([_just(each) for each in compilations])

    def run(self, tasks: Sequence[Task[Result]]) -> list[Result]:
        results: dict[int, Result] = {}
        answers: dict[int, Any] = dict.fromkeys(range(len(tasks)))
        waiting: dict[int, tuple[str, Compilation]] = {}
        while answers:
            for number, answer in answers.items():
                try:
                    waiting[number] = self._first_unknown(tasks[number], answer)
                except StopIteration as end:
                    results[number] = end.value
            # Preprocessing is quick and leads to compiles, which are better run all together.
            quick = {n: each for n, each in waiting.items() if each[1].product is Product.PREPROCESSED}
            batch = quick or dict(waiting)
            self._compile_all(dict(batch.values()))
            answers = {n: Compiled(each, stem, *self._outcomes[stem], True) for n, (stem, each) in batch.items()}
            waiting = {n: each for n, each in waiting.items() if n not in batch}
        return [results[number] for number in range(len(tasks))]

    def if_remembered(self, task: Task[Result]) -> Task[Result | None]:
        """The task's result. None as soon as it asks for an object that would have to be compiled."""
        answer: Any = None
        try:
            while True:
                compilation = task.send(answer)
                if compilation.product is Product.OBJECT and not self._is_known(compilation, self._stem(compilation)):
                    return None
                answer = yield compilation
        except StopIteration as end:
            result: Result = end.value
            return result

    def _is_known(self, compilation: Compilation, stem: str) -> bool:
        return stem in self._outcomes or self._recall(compilation, stem)

    def _first_unknown(self, task: Task[Result], answer: Any) -> tuple[str, Compilation]:
        """Take the task on until it asks for something that must really be compiled."""
        while True:
            compilation = task.send(answer)
            stem = self._stem(compilation)
            if compilation.product is Product.OBJECT:
                self.entries[stem] = self._entry(compilation, stem)
            if not self._is_known(compilation, stem):
                return stem, compilation
            answer = Compiled(compilation, stem, *self._outcomes[stem], False)

    @staticmethod
    def _entry(each: Compilation, stem: str) -> dict[str, str]:
        source, output = f"{stem}.cpp", each.written_as or f"{stem}.o"
        return {"command": each.command.line(source, output, *each.quiet_flags), "file": source, "output": output}

    def _possible_files(self, each: Compilation) -> list[str]:
        includes = self.includes(each.command.users)
        return includes.possible((*includes.forced, *each.roots))

    def _stem(self, each: Compilation) -> str:
        programs = map(self._reads.disk.logical, self.toolchain(each.command.users).programs)
        environment = [each.command.environment.get(name) for name in _ENVIRONMENT]
        key = digest_of(
            (
                each.command.words,
                each.command.users.substitutions,
                each.command.state,
                each.text,
                each.base_file,
                each.written_as,
                environment,
            ),
            (self._possible_files(each), self._reads.digests(programs)),
        )
        self.used.add(name := f"{each.product.prefix}_{key[:10]}")
        return os.path.join(self.folder, name)

    def _shared_stem(self, each: Compilation, stem: str) -> str | None:
        if not self._cache or each.written_as:
            return None
        contents = digest_of(stem, list(map(self._reads.peek, self._possible_files(each))))
        return os.path.join(self._cache.folder, contents)

    def _plain(self, each: Compilation) -> CompileCommand:
        return diagnostics.in_plain_form(each.command, is_clang=self.toolchain(each.command.users).is_clang)

    def _line(self, each: Compilation, stem: str) -> str:
        is_clang = self.toolchain(each.command.users).is_clang
        command = self._plain(each)
        flags = [*each.quiet_flags, *([] if is_clang else ["-fpch-deps"])]
        flags += self.detour.flags(command.users, is_clang=is_clang)
        if each.base_file and "=" not in stem:
            flags.append(f"-fmacro-prefix-map={stem}.cpp={each.base_file}")
        flags += [*each.product.flags, "-MD", "-MT", "x", "-MF", f"{stem}.d"]
        if each.product is not Product.OBJECT:
            command = command.without(_OUTPUT_FORMS)
        return command.line(f"{stem}.cpp", self._output(each, stem), *flags)

    @staticmethod
    def _output(each: Compilation, stem: str) -> str:
        return each.written_as or stem + each.product.suffix.removesuffix(".gz")

    def _compile_all(self, batch: dict[str, Compilation]) -> None:
        # The longest go first, so that none is left to run alone at the end.
        order = sorted(batch, key=lambda stem: -len(self._possible_files(batch[stem])))
        lines = {stem: self._line(batch[stem], stem) for stem in order}
        commands = [line for stem, line in lines.items() if batch[stem].product is Product.OBJECT]
        if commands and self.step:
            self._runner.announce(self.name, self.step, commands)
            self.step = None
        shown = [stem for stem, each in batch.items() if each.owner and each.product is not Product.PREPROCESSED]
        numbers = itertools.count(1)

        def job(stem: str) -> None:
            if len(shown) > 1 and stem in shown:
                self._runner.progress(self.name, batch[stem].owner, next(numbers), len(shown))
            self._compile(batch[stem], stem, lines[stem])

        self._runner.run([functools.partial(job, stem) for stem in order])
        for stem, each in batch.items():
            self._remember(each, stem)

    def _compile(self, each: Compilation, stem: str, line: str) -> None:
        source, written, path = f"{stem}.cpp", Path(self._output(each, stem)), Path(stem + each.product.suffix)
        for stale in (Path(f"{stem}.json"), Path(f"{stem}.d"), path):
            stale.unlink(missing_ok=True)
        write_atomically(source, encode(each.text))
        written.parent.mkdir(parents=True, exist_ok=True)
        watchdog, is_quick = Watchdog(self._plain(each), source), each.product is Product.PREPROCESSED
        status, output = process.run(line, each.command.environment, None if is_quick else watchdog)
        output = output.replace(self.detour.prefix, "")
        if status and watchdog.chain:
            raise EndlessGrowth(self.name, watchdog.chain, f"{MOST_MEMORY >> 30} GiB of the compiler's memory")
        if status and diagnostics.is_too_deep(output):
            raise EndlessGrowth(self.name, diagnostics.instantiation_chain(output), "the compiler's -ftemplate-depth")
        if status and not diagnostics.errors_in(output, source):
            raise InstError(f"inst: the compiler failed on {source} (status {status})\n{output[-3000:]}")
        if not status and path.suffix == ".gz":
            text = written.read_bytes().replace(encode(self.detour.prefix), b"")
            path.write_bytes(gzip.compress(text, compresslevel=1, mtime=0))
        elif not status:
            written.touch()
            written.replace(path)
        if written != path:
            written.unlink(missing_ok=True)
        self._outcomes[stem] = (status, output)

    def _remember(self, each: Compilation, stem: str) -> None:
        (status, output), path = self._outcomes[stem], stem + each.product.suffix
        self._reads.run.digests.forget(path)
        rule = Path(f"{stem}.d")
        if not rule.exists():
            # Without the list, as after a missing header, nothing tells when the outcome would change.
            self._reads.digests(self._possible_files(each))
            return
        read = dict.fromkeys(map(self._reads.disk.logical, files_in_rule(decode(rule.read_bytes()))))
        rule.unlink()
        read.pop(f"{stem}.cpp", None)
        includes, possible = self.includes(each.command.users), self._possible_files(each)
        # The compiler may leave out what a precompiled header holds.
        precompiled = [
            f"{path}.gch" for path in possible if not path.startswith("/usr/") and os.path.isfile(f"{path}.gch")
        ]
        read |= dict.fromkeys([*precompiled, *possible] if precompiled else ())
        # The text does not show where a macro's #include leads.
        unforeseen = [path for path in read.keys() - set(possible) if not path.startswith("/usr/")]
        hiding = [place for path in sorted(unforeseen) for place in includes.hiding_places(path)]
        digests = self._reads.digests([*read, *hiding, *includes.possible(tuple(includes.forced))])
        memo = [status, output, digests, None if status else self._reads.peek(path)]
        save_json(f"{stem}.json", memo)
        self._reads.run.compiled[os.path.basename(stem)] = stem
        if (shared := self._shared_stem(each, stem)) and self._cache and self._cache.is_writable:
            with contextlib.suppress(OSError):
                if not status:
                    write_atomically(shared + each.product.suffix, Path(path).read_bytes())
                save_json(f"{shared}.json", memo)

    def _recall(self, each: Compilation, stem: str) -> bool:
        """From the last build, from another target of this one, or from the shared cache."""
        if self._recall_from(each, stem, stem):
            return True
        places = (self._reads.run.compiled.get(os.path.basename(stem)), self._shared_stem(each, stem))
        return any(self._recall_from(each, stem, place) for place in places if place)

    def _recall_from(self, each: Compilation, stem: str, place: str) -> bool:
        memo = load_json(f"{place}.json")
        if not memo:
            return False
        status, output, digests, made_digest = memo
        if any(self._reads.peek(path) != digest for path, digest in digests.items()):
            return False
        made, path = place + each.product.suffix, stem + each.product.suffix
        if made_digest and not (os.path.isfile(made) and digest_of_file(made) == made_digest):
            return False
        if place != stem:
            if made_digest:
                write_atomically(path, Path(made).read_bytes())
                self._reads.run.digests.forget(path)
            save_json(f"{stem}.json", memo)
        if each.product is Product.OBJECT and not os.path.isfile(f"{stem}.cpp"):
            write_atomically(f"{stem}.cpp", encode(each.text))
        self._reads.digests(digests)
        self._outcomes[stem] = (status, output.replace(place, stem))
        return True

    def remembered(self, compiled: Compiled, question: object, compute: Callable[[], Any]) -> Any:
        """A JSON value that follows from what was compiled and from the question, computed once."""
        key = digest_of(self._reads.peek(compiled.path), question)
        path = f"{compiled.stem}.facts.json"
        known = load_json(path) or {}
        if key not in known:
            known = dict([*known.items()][-3:]) | {key: compute()}
            save_json(path, known)
        return known[key]

    def _record_path(self, kind: str, subject: str) -> str:
        return os.path.join(self.folder, f"{kind}_{digest_of(subject)[:10]}.json")

    def load_record(self, kind: str, subject: str) -> Any:
        """What an earlier build has saved about the subject, such as an object. None if nothing."""
        path = self._record_path(kind, subject)
        return None if self.trusts_only_noted_records and not self._reads.has_digest_of(path) else load_json(path)

    def save_record(self, kind: str, subject: str, value: object) -> None:
        """The manifest notes it, so that the record of a later build that fails cannot pass for this one."""
        path = self._record_path(kind, subject)
        save_json(path, value)
        self.used.add(Path(path).stem)
        self._reads.run.digests.forget(path)
        self._reads.digest(path)

    def write(self, path: str, data: bytes) -> str:
        """Put a file that the link takes into the folder."""
        if not os.path.isfile(path) or Path(path).read_bytes() != data:
            write_atomically(path, data)
            self._reads.run.digests.forget(path)
        return path
