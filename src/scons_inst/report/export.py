"""The report for scripts and for browsers."""

import json

from scons_inst.render import render
from scons_inst.report.costs import InstanceCost, Report
from scons_inst.report.table import sources
from scons_inst.report.terminal import printable, progress


def _instance(cost: InstanceCost) -> dict[str, object]:
    return {
        "name": cost.name,
        "template": cost.template,
        "symbols": sorted(cost.symbols),
        "copies": cost.totals.copies,
        "each": cost.each,
        "bytes": cost.totals.bytes,
        "discarded": cost.totals.discarded,
        "places": [{"file": c.module.place, "bytes": c.size, "discarded": c.is_discarded} for c in cost.copies],
        "linked_into": [module.place for module in cost.linked_into],
    }


def as_json(report: Report, top: int | None) -> str:
    document = {
        "files": [{"file": module.place, "kind": module.kind.value} for module in report.modules],
        "notes": report.notes,
        "totals": {"templates": len(report.templates), **report.totals._asdict()},
        "templates": [{"name": cost.name, **cost.totals._asdict()} for cost in report.templates[:top]],
        "instances": list(map(_instance, progress(report.instances[:top], "demangling names"))),
    }
    return json.dumps(document) + "\n"


def as_html(report: Report) -> str:
    # Files go by number and copies as plain rows, or a large project's page would be mostly repeated words.
    numbers = {module: number for number, module in enumerate(report.modules)}

    def row(cost: InstanceCost) -> list[object]:
        copies = [[numbers[copy.module], copy.size, int(copy.is_discarded)] for copy in cost.copies]
        return [printable(cost.name), copies, [numbers[module] for module in cost.linked_into]]

    rows = {cost.symbol: row(cost) for cost in progress(report.instances, "demangling names")}
    templates = []
    for template in report.templates:
        templates.append([printable(template.name), [rows[cost.symbol] for cost in template.instances]])
    data = {"files": [printable(module.place) for module in report.modules], "templates": templates}
    notes = list(map(printable, report.notes))
    return render("report/page.html.j2", data=data, totals=report.totals, sources=sources(report), notes=notes)
