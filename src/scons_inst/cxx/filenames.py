"""What the name of a file says about it."""

import os
import re
from collections.abc import Collection

HEADER_SUFFIXES = frozenset(".h .hh .hpp .hxx .h++ .hp".split())
CXX_SUFFIXES = HEADER_SUFFIXES | frozenset(
    ".c .cc .cpp .cxx .c++ .cp .tcc .tpp .txx .t++ .thh .ipp .ixx .icc .ihh .inl .inc .imp .impl .hcc .i .t"
    " .tcpp .tc .tpl .tem .tmpl .templ .template .def".split()
)
LIST_MARK = "// Written by `scons inst`"
FOLDERS_OF_DEFINITIONS = ("impl", "detail", "internal")
SWITCH_MACRO = re.compile(
    r"COMPIL|(?<![A-Z])(HEADER|INL|TEMPLATE|IMPL|INCLUDE|SEPARATE|INSTAN|DEFIN|SOURCE|EXPORT|EXTERN|[TI]PP|TCC|TXX)",
    re.IGNORECASE,
)
"""The usual name of a macro that only decides whether a header includes its definitions."""
SECTION_MACRO = re.compile(r"IMPLEMENT|(?<![A-Z])IMPL(?![A-Z])|DEFINITIONS|DEFINE_|_(SOURCE|BODY|MAIN)$")
"""The name of a macro that opens a header's own section of definitions."""
_ROLE = re.compile(r"([-_.](t|i|impl|imp|inl|inline|defs?|defn|definitions?|tmpl|templ|templates?|body|decl))+$|impl$")


def is_cxx(name: str) -> bool:
    return name[name.rfind(".") :].lower() in CXX_SUFFIXES and not name.startswith(".")


def is_header(path: str) -> bool:
    return os.path.splitext(path)[1].lower() in HEADER_SUFFIXES


def may_be_a_header(path: str) -> bool:
    """Of a file that is included. It may have no suffix, as `Eigen/Core` has none."""
    return is_header(path) or not os.path.splitext(path)[1]


def is_source(path: str) -> bool:
    return os.path.splitext(path)[1].lower() in (".c", ".cc", ".cpp", ".cxx", ".c++", ".cp")


def is_for_definitions(path: str) -> bool:
    """Whether its suffix is neither a header's nor a source's."""
    return not is_header(path) and not is_source(path)


def may_hold_definitions(path: str, headers: Collection[str]) -> bool:
    """By its name, and those of the headers that have its stem: Stack.tpp, stack-inl.h, Stack.hxx or impl/Stack.h."""
    others = [header for header in headers if header != path]
    if not is_header(path):
        return bool(others) or is_for_definitions(path)
    name, suffix = os.path.splitext(path.lower())
    is_marked = stem(path) != os.path.basename(name) or os.path.basename(os.path.dirname(name)).startswith(
        FOLDERS_OF_DEFINITIONS
    )
    return any(is_marked or os.path.splitext(header.lower())[1] < suffix for header in others)


def stem(path: str) -> str:
    """What a header and its definitions have in common: `stack` for Stack.h, Stack_T.cpp and stack-inl.h."""
    name = os.path.basename(path).lower()
    while (parts := os.path.splitext(name))[1] in CXX_SUFFIXES:
        name = parts[0]
    return _ROLE.sub("", name) or name


def is_installed(path: str) -> bool:
    return path.startswith("/usr/")


def is_under(path: str, folder: str) -> bool:
    return not os.path.isabs(path) if folder == "." else path.startswith(folder.rstrip("/") + "/")


def _is_passed_over(folder: str) -> bool:
    """A hidden folder, Python's or Node's, or the tool's own."""
    is_by_name = re.match(r"\.|node_modules$|.*\.inst$", os.path.basename(folder))
    return bool(is_by_name) or os.path.exists(os.path.join(folder, "pyvenv.cfg"))


def is_walked(folder: str, root: str) -> bool:
    """Whether a walk of the root gets to the folder."""
    if not is_under(f"{folder or '.'}/", root):
        return False
    while folder not in (root, ".", "", "/"):
        if _is_passed_over(folder):
            return False
        folder = os.path.dirname(folder)
    return True


def walk(folder: str, skipped: frozenset[str] = frozenset()) -> list[str]:
    """The C++ files in and below a folder, apart from those in folders below it that are passed over."""
    found, waiting, links, visited = [], [folder], list[str](), set()
    # Symbolic links come last, so that a folder is known by its own name where it has one.
    while waiting or links:
        current = (waiting or links).pop()
        try:
            status = os.stat(current)
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError:
            continue
        if (status.st_dev, status.st_ino) in visited:
            continue
        visited.add((status.st_dev, status.st_ino))
        for entry in entries:
            path = entry.path.removeprefix("./")
            # Unlike `entry.is_dir`, this is quiet about a link that leads to itself.
            if not (os.path.isdir(path) if entry.is_symlink() else entry.is_dir()):
                if is_cxx(entry.name):
                    found.append(path)
            elif not _is_passed_over(path) and path not in skipped:
                (links if entry.is_symlink() else waiting).append(path)
    return found
