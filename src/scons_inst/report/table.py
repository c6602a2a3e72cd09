"""The report as text."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from scons_inst.report import terminal
from scons_inst.report.costs import Report, measure
from scons_inst.report.terminal import plural, printable

_NARROWEST_NAME = 24


def sources(report: Report) -> str:
    """What was read, such as `41 objects and 1 program`."""
    counts = Counter(module.kind.value for module in report.modules)
    words = [plural(count, kind, kind.replace("y", "ie") + "s") for kind, count in counts.items()] or ["0 objects"]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _table(
    headings: list[str], rows: list[tuple[tuple[int, ...], str]], total: int, width: int | None
) -> Iterator[str]:
    cells = [headings]
    for values, name in rows:
        cells.append([*(f"{value:,}" for value in values), printable(name)])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)][:-1]
    for *numbers, name in cells:
        start = "".join(f"{number:>{room}}  " for number, room in zip(numbers, widths, strict=True))
        yield start + (terminal.shorten(name, max(width - len(start), _NARROWEST_NAME)) if width else name)
    if total > len(rows):
        yield f"... and {plural(total - len(rows), 'more ' + headings[-1])}"


def _lines(report: Report, top: int | None, width: int | None) -> Iterator[str]:
    totals = report.totals
    if not report.instances:
        yield f"No template instances in {sources(report)}."
    else:
        share = f" ({totals.discarded / totals.bytes:.0%})" if totals.bytes else ""
        yield (
            f"{plural(totals.instances, 'instance')} of {plural(len(report.templates), 'template')}, "
            f"{plural(totals.copies, 'copy', 'copies')} in {sources(report)}"
        )
        yield f"{plural(totals.bytes, 'byte')} compiled, {totals.discarded:,} of them only to be discarded{share}"
    yield from (f"note: {printable(note)}" for note in report.notes)
    if report.instances:
        yield ""
        yield from _table(
            ["discarded", "bytes", "copies", "instances", "template"],
            [
                ((t.totals.discarded, t.totals.bytes, t.totals.copies, t.totals.instances), t.name)
                for t in report.templates[:top]
            ],
            len(report.templates),
            width,
        )
        yield ""
        yield from _table(
            ["discarded", "bytes", "copies", "each", "instance"],
            [((i.totals.discarded, i.totals.bytes, i.totals.copies, i.each), i.name) for i in report.instances[:top]],
            len(report.instances),
            width,
        )


def as_table(report: Report, top: int | None) -> str:
    """Names are shortened to fit if standard output is a terminal."""
    return "".join(f"{line}\n" for line in _lines(report, top, terminal.width()))


def report_text(paths: Iterable[str | os.PathLike[str]], top: int | None = 20) -> str:
    """What `scons-inst report` prints for these files. Raises InstError or OSError for one that cannot be read."""
    return as_table(measure([os.fspath(path) for path in paths]), top)
