"""Errors in the output of GCC or Clang, tied to the lines of the generated source that caused them."""

import re
from dataclasses import dataclass, field

from scons_inst.toolchain.command import CompileCommand

_FORM_OF_MESSAGES = re.compile(r"-f(no-)?(diagnostics-.*|message-length=.*|show-column|show-source-location)")
_PLACE = re.compile(r"(.+?):(\d+):(?:(\d+):)? +(.*)")
_OF_THE_ASSEMBLER = re.compile(r"\S.*: Error: (.*)")
_ERROR = re.compile(r"(?:fatal )?[Ee]rror: (.*)|sorry, unimplemented: (.*)")
_NO_DEFINITION = re.compile(r"but no definition available|explicit instantiation of undefined")
_REQUIRED_FROM = re.compile(r"(recursively )?required (from|by|for)|in .constexpr. expansion|\[ skipping")
_TOO_DEEP = re.compile(r"template instantiation depth exceeds|recursive template instantiation exceeded")
_CHAIN_LINK = re.compile(
    r"(?:required from|In instantiation of) ['‘](.*)['’]:?$|in instantiation of [^']*'(.*)' requested here",
    re.MULTILINE,
)


@dataclass
class Error:
    message: str
    own_line: int | None
    """The line of the generated source at which the error stands, if it stands there."""
    origins: set[int] = field(default_factory=set)
    """The lines of the generated source that led to it."""
    is_in_an_instance: bool = False
    file: str = ""
    line: int = 1
    column: int = 1

    @property
    def lacks_definition(self) -> bool:
        return bool(_NO_DEFINITION.search(self.message))


def in_plain_form(command: CompileCommand, *, is_clang: bool) -> CompileCommand:
    """With all its errors, each on one line, whatever form the user has asked for."""
    limit = "-ferror-limit=0" if is_clang else "-fmax-errors=0"
    flags = ("-Wno-fatal-errors", "-fdiagnostics-color=never", "-fmessage-length=0", limit)
    return command.without(_FORM_OF_MESSAGES).with_flags(*flags)


def errors_in(output: str, source: str) -> list[Error]:
    """GCC says what led to an error before it, once for each instance; Clang says it in notes after it."""
    errors: list[Error] = []
    leading: set[int] = set()
    current, is_in_an_instance = None, False
    for text in output.splitlines():
        place = _PLACE.match(text) if not text.startswith((" ", "In file included")) else None
        if not place:
            if of_assembler := _OF_THE_ASSEMBLER.match(text):
                errors.append(Error(of_assembler[1], None))
            elif re.match(r"\S.*: (In |At )", text):
                leading, is_in_an_instance = set(), "In instantiation of" in text
            continue
        own_line = int(place[2]) if place[1] == source else None
        if error := _ERROR.match(place[4]):
            current = Error(error[1] or error[2], own_line, leading | ({own_line} if own_line else set()))
            current.is_in_an_instance, current.file = is_in_an_instance, place[1]
            current.line, current.column = int(place[2]), int(place[3] or 1)
            errors.append(current)
        elif place[4].startswith("warning:"):
            current = None
        elif own_line and _REQUIRED_FROM.match(place[4]):
            leading = {own_line}
        elif current and re.search("requested here|required here|while substituting", place[4]):
            current.is_in_an_instance = True
            current.origins.update([own_line] if own_line else [])
    return errors


def files_with_warnings(output: str) -> set[str]:
    places = filter(None, map(_PLACE.match, output.splitlines()))
    return {place[1] for place in places if place[4].startswith("warning:")}


def files_named(output: str) -> set[str]:
    """In errors, notes and the lines that say what included a file."""
    place = r"^(?!.*: warning: )(?:In file included from | +from )?([^\s|][^\n:]*):\d+[:,]"
    return set(re.findall(place, output, re.MULTILINE))


def is_too_deep(output: str) -> bool:
    return bool(_TOO_DEEP.search(output))


def instantiation_chain(output: str) -> list[str]:
    """The instances in a backtrace, outermost first."""
    return [gcc or clang for gcc, clang in _CHAIN_LINK.findall(output)][::-1]


def for_user(output: str, source: str) -> str:
    """The output without the lines that are about the generated source."""
    kept, is_skipping = [], False
    for text in output.splitlines():
        is_quotation = bool(re.match(r" +(\d+ )?\|", text)) or not re.search(r":\d+[:,]|: In ", text)
        is_about_source = source in text and not re.search(r"error: |warning: ", text)
        is_skipping = is_about_source or (is_skipping and is_quotation)
        if not is_skipping:
            kept.append(text if len(text) < 2000 else text[:2000] + " ...")
    return "\n".join(kept)
