"""What the user is told about an instance that cannot be made."""

import os
from collections.abc import Sequence

from scons_inst.engine.request import Fault, Request
from scons_inst.engine.workshop import Workshop
from scons_inst.names.instance import Instance, demangled
from scons_inst.names.typenames import tidy

_MOST_SHOWN = 5
_LONGEST_CHAIN = 6


def name_of(request: Request) -> str:
    name = tidy(request.instance.signature)
    return name if len(name) < 1000 else name[:1000] + " ..."


def _row(label: str, text: str) -> str:
    return f"  {label:10} {text}"


def chain_rows(callers: Sequence[Request], objects: Sequence[str]) -> list[str]:
    names = [*map(name_of, callers), *objects]
    if len(names) > _LONGEST_CHAIN:
        names[3:-2] = [f"{len(names) - 5} more"]
    return [_row("needed by", name) for name in names]


def _declared(request: Request, shop: Workshop) -> list[str]:
    instance = request.instance
    for path in shop.locator.homes(instance, request.context)[:1]:
        outline = shop.facts.outline(path)
        named = [d for name in instance.path for d in outline.by_name.get(name, ())]
        line = min((outline.line_of(d) for d in named if d.is_definition), default=0)
        line = line or min(map(outline.line_of, named), default=1)
        word = "operator" if instance.path[-1].startswith("operator") else instance.path[-1].lstrip("~")
        return [_row("declared", f"{shop.locator.origin(path)}:{outline.line_with(word, line)}")]
    return []


def rivals(instance: Instance, files: Sequence[str]) -> list[str]:
    choice = {instance.template: files[0] if os.path.isabs(files[0]) else f"#{files[0]}"}
    return [*(_row("defined in", path) for path in files), f"  nothing favours one; choose with INST_IMPL={choice!r}"]


def _explanation(request: Request, shop: Workshop) -> list[str]:
    assert request.failure
    fault, detail = request.failure.fault, request.failure.detail
    files = [shop.locator.origin(path) for path in request.failure.files]
    tried = [_row("tried", ", ".join(map(shop.locator.origin, dict.fromkeys(request.tried))))] * bool(request.tried)
    match fault:
        case Fault.NO_DEFINITION:
            folders = [
                f"{f}/" if f != "." else "the project" for f in shop.locator.searched(request.instance, request.context)
            ]
            return [
                *tried,
                *(f"  {folder} is in INST_PATH and holds no C++ file" for folder in shop.locator.empty_folders()),
                f"  no definition found in {', '.join(folders)}",
                "  define it, add its folder to INST_PATH, or name the file in INST_IMPL",
            ]
        case Fault.RIVALS:
            return rivals(request.instance, files)
        case Fault.DOES_NOT_COMPILE:
            return [
                *(_row("defined in", path) for path in files),
                f"  the definition does not compile for these arguments:\n{detail.rstrip()}",
                "  mend the definition or the argument type, or write a specialization",
            ]
        case Fault.NO_SPELLING:
            return [
                *tried,
                f"  no explicit instantiation names it{f': {detail}' if detail else ''}",
                "  put the headers of the template and its arguments on CPPPATH, or instantiate it by hand",
            ]
        case Fault.BY_HAND:
            return [
                f"  {detail} says that it is written by hand, and nothing in the link defines it",
                "  add the source that defines it, or take it out of that file",
            ]
        case Fault.UNSURE:
            return [
                f"  {detail}",
                "  move the template definitions to a file of their own and the types to a header,",
                "  or write the explicit instantiation in that source (INST_PROVIDE does so for a library)",
            ]


def failures(requests: Sequence[Request], target: str, shop: Workshop) -> str:
    blocks, outputs, others = list[str](), set(), []
    for request in requests:
        assert request.failure
        output = request.failure.detail if request.failure.fault is Fault.DOES_NOT_COMPILE else None
        if len(blocks) >= _MOST_SHOWN or (output and output in outputs):
            others.append(name_of(request))
            continue
        outputs.add(output)
        rows = [
            *chain_rows(request.chain[1:], request.needed_by),
            *_declared(request, shop),
            *_explanation(request, shop),
        ]
        blocks.append("\n".join([f"inst: cannot instantiate {name_of(request)} for {target}", *rows]))
    if others:
        listed = "".join(f"\n  {name}" for name in others[:20]) + "\n  ..." * (len(others) > 20)
        blocks.append(f"inst: {len(others)} more cannot be instantiated for {target}:{listed}")
    return "\n".join(blocks)


def plain_symbol(symbol: str, caller: Request, target: str) -> str:
    return "\n".join(
        [
            f"inst: undefined reference to `{tidy(demangled(symbol))}' in {target}",
            *chain_rows(caller.chain, caller.needed_by),
            "  it is not a template, so it cannot be generated",
            "  define it, or add the source or library that does",
        ]
    )
