"""The user's own compile and link commands, read from SCons environments."""

import contextlib
import os
import re
import shlex
from collections.abc import Callable
from typing import Any

import SCons.Errors
import SCons.Subst
import SCons.Tool.cxx
import SCons.Util

from scons_inst.errors import InstError
from scons_inst.frontends.scons import internals
from scons_inst.toolchain import process
from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand, LinkCommand

_SUPPORTED = "only ELF toolchains (GCC or Clang on Linux and the like) are supported"
_SHELL_OPERATORS = frozenset({"&&", "||", ";", "|", ">", ">>", "2>", "2>>", "2>&1"})


class Unusable(InstError):
    """A command has no place for other files, as a Python function has not."""


def refuse_unsupported(env: Any, target: str) -> None:
    programs = {os.path.basename(env.subst(f"${name}")).lower().removesuffix(".exe") for name in ("CXX", "LINK")}
    if programs & {"cl", "clang-cl", "link", "lld-link"} or env["PLATFORM"] == "win32":
        raise InstError(f"inst: {target} is built with MSVC or for Windows; {_SUPPORTED}. Set INST=False for it")
    if env["PLATFORM"] == "darwin" and not any(
        "-linux" in name or "-elf" in name or "eabi" in name for name in programs
    ):
        raise InstError(f"inst: {target} would be a Mach-O file; {_SUPPORTED}. Set INST=False for it")


def _environment(env: Any) -> dict[str, str]:
    return {
        name: os.pathsep.join(map(str, SCons.Util.flatten(value))) if SCons.Util.is_List(value) else str(value)
        for name, value in env["ENV"].items()
    }


def _lines(env: Any, variable: str, target: Any, sources: list[Any]) -> list[list[str]]:
    command = env.get(variable[1:], variable)
    # Each item of a list is a command of its own.
    return _expanded(env, command if SCons.Util.is_List(command) else [variable], target, sources)


def without_response_file(command: Any, *_: Any) -> Any:
    """In the place of TEMPFILE, this leaves the words of a long command in sight."""
    return command


def _expanded(env: Any, texts: list[Any], target: Any, sources: list[Any]) -> list[list[str]]:
    escape = env.get("ESCAPE", lambda text: text)
    plain = env.Override({"TEMPFILE": without_response_file})
    try:
        lines = [line for text in texts for line in plain.subst_list(text, SCons.Subst.SUBST_CMD, [target], sources)]
    except (SCons.Errors.UserError, TypeError):
        return []
    return [SCons.Subst.escape_list(line, escape) for line in lines]


def _escaped(env: Any, node: Any) -> set[str]:
    names = {str(node), node.get_path(), node.get_abspath(), node.rfile().get_path(), str(node.rfile())}
    return names | set(map(env.get("ESCAPE", str), names))


def _with_places(
    env: Any, variable: str, target: Any, sources: list[Any], folder: Any, overrides: dict[str, Any] | None = None
) -> tuple[list[str], list[list[str]]]:
    """The command that takes the sources, with INPUT and OUTPUT in the places of the files, and those after it."""
    with internals.declared_in(target, folder):
        lines = _lines(env.Override(overrides or {}), variable, target, sources)
    inputs, outputs = set().union(*(_escaped(env, node) for node in sources)), _escaped(env, target)
    for number, line in enumerate(lines):
        words: list[str] = []
        rest: list[str] = []
        for at, (before, word) in enumerate(zip(["", *line], line, strict=False)):
            if word in _SHELL_OPERATORS and INPUT in words:
                rest = line[at + 1 :] if word in ("&&", ";") else []
                break
            if word in outputs and before == "-o":
                words.append(OUTPUT)
            elif word[:2] == "-o" and word[2:] in outputs:
                words += ["-o", OUTPUT]
            elif word not in inputs or before in ("-include", "-MT"):
                words.append(word)
            elif INPUT not in words:
                words.append(INPUT)
        if INPUT in words and OUTPUT in words:
            return words, [rest, *lines[number + 1 :]]
    raise Unusable(f"inst: {variable} for {target} must be a command with `-o $TARGET` and $SOURCES, or set INST=False")


def _naming(target: Any) -> re.Pattern[str]:
    """Finds the target's path, also at the start of a side file's name, as in `-Wa,-adhln=$TARGET.lst`."""
    names = sorted({target.get_abspath(), target.get_internal_path()}, key=len, reverse=True)
    return re.compile(rf"""(?:^|(?<=[=,"']))(?:\./)?(?:{"|".join(map(re.escape, names))})(?![\w/])""")


def compile_command(env: Any, variable: str, target: Any, source: Any, folder: Any) -> CompileCommand:
    words, _ = _with_places(env, variable, target, [source], folder)
    naming, name = _naming(target), target.name
    placed = [naming.sub(OUTPUT, word) if name in word and word[0] not in "\"'" else word for word in words]
    return CompileCommand.of(placed, _environment(env))


def compiles_c_as_cxx(env: Any, variable: str) -> bool:
    """Whether the command for `.c` files is a C++ compiler's, or has `-x c++`."""
    prefix = "SH" if variable.startswith("$SH") else ""
    words = env.subst(f"${prefix}CC ${prefix}CFLAGS ${prefix}CCFLAGS").split()
    return any(
        word in ("c++", "-xc++") or re.search(r"(\bc|\bg|\bclang)\+\+[^/]*$", word) for word in words if "=" not in word
    )


def command_of_own_rule(node: Any) -> CompileCommand | None:
    """For an object that a Command or a builder of the user's makes from one C++ source with a shell command."""
    text = internals.command_text(node)
    if not text or len(node.sources) != 1 or not str(node.sources[0]).endswith(tuple(SCons.Tool.cxx.CXXSuffixes)):
        return None
    with contextlib.suppress(Unusable):
        command = compile_command(node.env, text, node, node.sources[0], node.dir)
        return command if "-c" in command.words else None
    return None


def finisher(env: Any, variable: str, node: Any, folder: Any, post_actions: list[Any]) -> Callable[[str], None] | None:
    """What the build does to an object after compiling it, for another file. None if it does nothing."""
    command = env.get(variable[1:], variable)
    steps: list[Any] = []
    if not isinstance(command, str) or re.search(r"&&|;|\n", command):
        with contextlib.suppress(Unusable):
            steps += _with_places(env, variable, node, node.sources, folder)[1]
    for leaf in (leaf for action in post_actions for leaf in internals.leaves(action)):
        is_command = isinstance(leaf, str) or SCons.Util.is_List(leaf)
        steps += _expanded(env, [leaf], node, node.sources) if is_command else [leaf]
    if not steps:
        return None
    naming = _naming(node)
    steps = [s for s in steps if not isinstance(s, list) or any(naming.fullmatch(word.strip("\"'")) for word in s)]

    def renamed(word: str, path: str) -> str:
        return naming.sub(lambda _: path if word[0] in "\"'" else shlex.quote(path), word)

    def finish(path: str) -> None:
        for step in steps:
            if isinstance(step, list):
                words = [renamed(word, path) for word in step]
                status, output = process.run(" ".join(words).lstrip("@-"), _environment(env))
                status = 0 if step[0].startswith("-") else status
            else:
                status, output = step([internals.unlisted_file(path, env)], node.sources, env, show=0), ""
            if status:
                raise InstError(f"inst: a post-action of {node} failed on {path}, which takes its place\n{output}")

    return finish if steps else None


def link_command(env: Any, variable: str, target: Any, sources: list[Any], folder: Any) -> LinkCommand:
    words, _ = _with_places(env, variable, target, sources, folder)
    cxx_words = words
    if not SCons.Tool.cxx.iscplusplus(sources):
        cxx_words, _ = _with_places(env, variable, target, sources, folder, {"SMARTLINK": "$CXX"})
    return LinkCommand(tuple(words), tuple(cxx_words), _environment(env))


def search_flags(env: Any, target: Any, source: Any, folder: Any) -> str:
    """The part of a compile command that SCons leaves out of its signature."""
    with internals.declared_in(target, folder):
        return str(env.subst("$_CPPINCFLAGS", SCons.Subst.SUBST_CMD, [target], [source]))
