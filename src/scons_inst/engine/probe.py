"""Which of many declarations the compiler accepts, from one run that instantiates nothing.

Some errors name only a place in a header, so each line is followed by a deliberate error that tells where we are:

    extern template int Box<int>::get() const;
    typedef int scons_inst_marker[-1];
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from scons_inst.cache.compiles import Compiled, Product, Task
from scons_inst.engine.copies import INSTANCES, Copier
from scons_inst.engine.records import Layout, Owner
from scons_inst.names.spelling import Spelling
from scons_inst.toolchain.diagnostics import Error, errors_in

Key = TypeVar("Key")
_MARKER = "typedef int scons_inst_marker[-1];"


def lines_for(declarations: Sequence[str]) -> list[str]:
    lines = [_MARKER]
    for each in declarations:
        lines += [f"extern template {each};", _MARKER]
    return lines


def accepted_by(errors: Sequence[Error], declarations: Sequence[str]) -> list[str]:
    """The lines must count from 1. None is accepted if the text before them does not compile."""
    good, previous, is_clean = [], -1, True
    for error in errors:
        number, is_declaration = divmod((error.own_line or 0) - 1, 2)
        if number < 0 or is_declaration:
            is_clean = False
            continue
        if not number and not is_clean:
            return []
        if is_clean and previous == number - 1 >= 0:
            good.append(declarations[previous])
        previous, is_clean = number, True
    return good


def accepted(copier: Copier, owner: Owner, layout: Layout, declarations: Sequence[str]) -> Task[list[str]]:
    """After the owner's skeleton."""
    if not declarations:
        return []
    compiled = yield copier.compilation(
        owner, owner.text.skeleton, layout, numbering=None, product=Product.MESSAGES, lines=lines_for(declarations)
    )
    return accepted_by(errors_in(compiled.output, INSTANCES), declarations)


def without_failing_lines(
    lines: Sequence[str], compile_them: Callable[[Sequence[str]], Task[Compiled]]
) -> Task[tuple[Sequence[str], Compiled] | None]:
    """Compile them until those that are left pass, and give those. None if none is left."""
    while lines:
        compiled = yield from compile_them(lines)
        if not compiled.status:
            return lines, compiled
        failed = {line for error in errors_in(compiled.output, INSTANCES) for line in error.origins}
        lines = [line for number, line in enumerate(lines, 1) if failed and number not in failed]
    return None


def first_accepted(
    copier: Copier, owner: Owner, layout: Layout, options: Mapping[Key, Sequence[Spelling]]
) -> Task[dict[Key, Spelling]]:
    """A key is left out if none of its spellings is accepted."""
    declarations = sorted({spelling.declaration for each in options.values() for spelling in each})
    good = set((yield from accepted(copier, owner, layout, declarations)))
    return {key: s for key, each in options.items() for s in reversed(each) if s.declaration in good}
