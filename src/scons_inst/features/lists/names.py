"""The names of C++ lists, and how one that the tool wrote is recognised."""

import os
import re
from collections.abc import Collection

from scons_inst.cxx.filenames import LIST_MARK

DEFAULT_STEM = "templateInst"
_NUMBERED = re.compile(r"(^|_)\d+$")
_HEAD_BYTES = 1 << 14


def is_ours(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return LIST_MARK.encode() in file.read(_HEAD_BYTES)
    except OSError:
        return False


def numbered(path: str, number: int) -> str:
    stem, suffix = os.path.splitext(path)
    return f"{stem}_{number}{suffix}" if number > 1 else path


def number_of(candidate: str, path: str) -> int | None:
    """Which of the files of the list at `path` the candidate is, if any."""
    stem, suffix = os.path.splitext(path)
    match = re.fullmatch(rf"{re.escape(stem)}(?:_([2-9]|[1-9]\d+))?{re.escape(suffix)}", candidate)
    return int(match[1] or 1) if match else None


def for_target(name: str) -> str:
    """For one of several targets in a folder. It never ends as the second file of another's list does."""
    word = re.sub(r"\W+", "_", re.sub(r"(?<=\.so)[.\d]+$", "", name)).strip("_")
    return f"{DEFAULT_STEM}_{word}{'_' * bool(_NUMBERED.search(word))}.cpp"


def choices_for(name: str) -> tuple[str, str]:
    """For a target that is alone in its folder, and for one of several."""
    return f"{DEFAULT_STEM}.cpp", for_target(name)


def chosen(usual: str, own: str, listed: Collection[str], *, is_alone: bool) -> str:
    """A list that the project already names keeps its name when targets come and go."""
    return own if own in listed else usual if is_alone or usual in listed else own
