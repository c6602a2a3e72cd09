"""Takes one seed through a build, its edits and a last run, and compares each result with the oracle's.

`try_seed(17, folder)` leaves the tool's build in folder/tool, the commands and their output in folder/log, and the
oracle's build of each stage in folder/oracle0, folder/oracle1 and so on.
"""

import enum
import random
import re
import subprocess
from dataclasses import dataclass

from project import UP_TO_DATE

from . import edits, generator, hoisting, oracle, render

SECONDS_PER_COMMAND = 300
MESSAGE = re.compile(r"(?<![\w.-])inst: (?!wrote|to build|\S+( is up to date|: compared| needs no list)).*")


class Verdict(enum.Enum):
    SAME = "same"
    REFUSED = "refused"
    DIFFERENT = "different"
    FAILED = "other failure"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str = ""  # Its first line is a summary.


class Stop(Exception):
    """Ends a seed early. The arguments are those of its Outcome."""


class Way(enum.Enum):
    BUILD = "build"
    LISTED = "listed"  # `scons inst`, then a build from its lists without the tool.
    HOISTED = "hoisted"  # The sources include their definitions, and a list of hoisted instances goes stale.
    NINJA = "ninja"  # CMake with Ninja,
    MAKEFILES = "makefiles"  # with its Makefiles,
    MAKE = "make"  # and a plain Makefile.


GENERATORS = {Way.NINJA: "Ninja", Way.MAKEFILES: "Unix Makefiles"}
LAUNCHED = {Way.NINJA: ["ninja", "-C", "../build"], Way.MAKEFILES: ["make", "-C", "../build"], Way.MAKE: ["make"]}


def try_seed(seed, folder, scons="scons", cxx=None, way=Way.BUILD):
    rng = random.Random(seed)
    project = generator.generate(rng)
    if cxx:
        project.cxx = cxx
    (folder / "tool").mkdir(parents=True)
    stage, command = "first build", LAUNCHED.get(way, [scons, "-Q"])
    # Only where the objects are no targets themselves can a link do without one.
    has_default = way is Way.BUILD and seed % 2 == 1
    try:
        for number in range(1 + rng.choice([0, 1, 1, 1, 2])):
            if number > 0:
                stage = f"after an edit of {edits.edit(rng, project)}"
            if way is Way.LISTED:
                generator.with_types_from_headers(project)
            log(folder, f"# {stage}\n")
            expected = oracle.expected_outputs(project, folder / f"oracle{number}")
            files = render.files_of(project)
            if has_default:
                files["SConstruct"] += f"Default({list(expected)!r})\n"
            if way is Way.HOISTED:
                files = hoisting.files_of(project, is_first=number == 0)
            if way in LAUNCHED:
                files |= {"CMakeLists.txt": render.cmake_lists(project), "Makefile": render.makefile(project)}
            write_changes(folder / "tool", files)
            if way in GENERATORS and number == 0:
                build(folder, ["cmake", "-G", GENERATORS[way], "-B", "../build"])
            if way is Way.LISTED:
                build(folder, command, "inst")
                build(folder, command, "inst-check")
                write_changes(folder / "tool", {"SConstruct": without_the_tool(files["SConstruct"])})
            build_and_compare(rng, folder, command, expected)
        stage = "second run"
        before = times_of(folder, expected)
        output = build(folder, command)
        idle = "".join(f"scons: `{name}' is up to date.\n" for name in expected) if has_default else UP_TO_DATE
        if times_of(folder, expected) != before or (way not in LAUNCHED and output != idle):
            raise Stop(Verdict.FAILED, f"it did work\n{output}")
    except Stop as stop:
        verdict, detail = stop.args
        return Outcome(verdict, f"{stage}: {detail}")
    except oracle.OracleError as error:
        return Outcome(Verdict.FAILED, f"{stage}: a fault of the generator: {error}")
    except subprocess.TimeoutExpired as error:
        return Outcome(Verdict.FAILED, f"{stage}: {error}")
    return Outcome(Verdict.SAME)


def times_of(folder, programs):
    return [(folder / "tool" / name).stat().st_mtime_ns for name in programs]


def without_the_tool(sconstruct):
    """Each program gets its lists: templateInst.cpp if it is the only one, and else templateInst_p0.cpp and so on."""
    pattern = "templateInst*.cpp" if sconstruct.count("env.Program(") == 1 else r"templateInst_\2*.cpp"
    listed = re.sub(r"(env.Program\('(\w+)', )", rf"\1Glob('{pattern}') + ", sconstruct)
    return listed.replace(", 'inst'", "")


def write_changes(folder, files):
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


def build_and_compare(rng, folder, command, expected):
    """Build everything with random options, sometimes after building some of the programs alone."""
    options = rng.choice([[], [], ["-j2"], ["-k"], ["-j3", "-k"]])
    if command[0] == "ninja":
        options = [option.replace("-k", "-k0") for option in options]
    programs = list(expected)
    if len(programs) > 1 and rng.random() < 0.3:
        targets = rng.sample(programs, rng.randrange(1, len(programs)))
        build(folder, command, *options, *targets)
        compare(folder, targets, expected)
    build(folder, command, *options)
    compare(folder, programs, expected)


def build(folder, command, *arguments):
    status, output = run(folder, *command, *arguments)
    if status and arguments == ("inst-check",):
        raise Stop(Verdict.FAILED, f"inst-check rejects what `scons inst` wrote\n{output}")
    if "Traceback (most recent call last)" in output or '  File "' in output:
        raise Stop(Verdict.FAILED, f"a traceback\n{output}")
    if status == 0:
        return output
    message = MESSAGE.search(output)
    if message:
        raise Stop(Verdict.REFUSED, f"{message[0]}\n{output}")
    raise Stop(Verdict.FAILED, f"the build failed without a message from the tool\n{output}")


def compare(folder, programs, expected):
    for name in programs:
        path = folder / "tool" / name
        if not path.exists():
            raise Stop(Verdict.FAILED, f"{name} was not built")
        status, output = run(folder, path)
        if status != 0 or output != expected[name]:
            raise Stop(Verdict.DIFFERENT, f"{name} differs\n{output}(status {status}), and not\n{expected[name]}")


def run(folder, *command):
    done = subprocess.run(
        command,
        cwd=folder / "tool",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=SECONDS_PER_COMMAND,
    )
    log(folder, f"$ {' '.join(map(str, command))}\n{done.stdout}")
    return done.returncode, done.stdout


def log(folder, text):
    with (folder / "log").open("a") as file:
        file.write(text)
