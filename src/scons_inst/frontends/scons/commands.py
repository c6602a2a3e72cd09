"""The user's own compile and link commands, read from SCons environments."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

import SCons.Errors
import SCons.Subst
import SCons.Tool.cxx
import SCons.Util

from scons_inst.errors import InstError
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


@contextlib.contextmanager
def _folder_of_declaration(node: Any, folder: Any) -> Iterator[None]:
    """Relative include paths depend on it, and SCons forgets it once the node is built."""
    before, node.cwd = node.cwd, folder
    try:
        yield
    finally:
        node.cwd = before


def _lines(env: Any, variable: str, target: Any, sources: list[Any]) -> list[list[str]]:
    escape = env.get("ESCAPE", lambda text: text)
    plain = env.Override({"TEMPFILE": lambda command, *_: command})
    command = env.get(variable[1:], variable)
    # Each item of a list is a command of its own.
    texts = command if SCons.Util.is_List(command) else [variable]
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
) -> list[str]:
    """The words of the command that takes the sources, with INPUT and OUTPUT in the places of the files."""
    with _folder_of_declaration(target, folder):
        lines = _lines(env.Override(overrides or {}), variable, target, sources)
    inputs, outputs = set().union(*(_escaped(env, node) for node in sources)), _escaped(env, target)
    for line in lines:
        words = []
        for before, word in zip(["", *line], line, strict=False):
            if word in _SHELL_OPERATORS and INPUT in words:
                break
            if word in outputs and before == "-o":
                words.append(OUTPUT)
            elif word in inputs and before not in ("-include", "-MT"):
                words += [INPUT] * (INPUT not in words)
            else:
                words += ["-o", OUTPUT] if word[:2] == "-o" and word[2:] in outputs else [word]
        if INPUT in words and OUTPUT in words:
            return words
    raise Unusable(f"inst: {variable} for {target} must be a command with `-o $TARGET` and $SOURCES, or set INST=False")


def compile_command(env: Any, target: Any, source: Any, folder: Any, *, is_shared: bool) -> CompileCommand:
    variable = "$SHCXXCOM" if is_shared else "$CXXCOM"
    return CompileCommand.of(_with_places(env, variable, target, [source], folder), _environment(env))


def command_of_own_rule(node: Any) -> CompileCommand | None:
    """For an object that a Command or a builder of the user's makes from one C++ source with a shell command."""
    text = getattr(node.builder.action, "cmd_list", None) if node.has_builder() and len(node.sources) == 1 else None
    if not isinstance(text, str) or not str(node.sources[0]).endswith(tuple(SCons.Tool.cxx.CXXSuffixes)):
        return None
    with contextlib.suppress(Unusable):
        words = _with_places(node.env, text, node, node.sources, node.dir)
        return CompileCommand.of(words, _environment(node.env)) if "-c" in words else None
    return None


def link_command(env: Any, variable: str, target: Any, sources: list[Any], folder: Any) -> LinkCommand:
    words = _with_places(env, variable, target, sources, folder)
    has_cxx = SCons.Tool.cxx.iscplusplus(sources)
    cxx_words = words if has_cxx else _with_places(env, variable, target, sources, folder, {"SMARTLINK": "$CXX"})
    return LinkCommand(tuple(words), tuple(cxx_words), _environment(env), variable != "$LINKCOM")


def search_flags(env: Any, target: Any, source: Any, folder: Any) -> str:
    """The part of a compile command that SCons leaves out of its signature."""
    with _folder_of_declaration(target, folder):
        return str(env.subst("$_CPPINCFLAGS", SCons.Subst.SUBST_CMD, [target], [source]))
