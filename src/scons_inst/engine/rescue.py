"""Sources that do not compile without a definition, because a lambda or a local type is the template's argument."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from demangle.core import ast

from scons_inst.cxx import declaration
from scons_inst.engine.compiler import Compilation, Compiler
from scons_inst.engine.context import Context, Contexts
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Search, Source
from scons_inst.engine.locate import Locator
from scons_inst.engine.messages import rivals
from scons_inst.engine.prelude import Line
from scons_inst.engine.record import Record, tidy_folder
from scons_inst.errors import InstError
from scons_inst.names.instance import Form, Instance
from scons_inst.render import render, write_atomically
from scons_inst.toolchain import diagnostics

_QUOTED = r"['‘]([^\n]*?)['’]"
_COMPLAINT = re.compile(
    rf"(?:error|warning): (?:(?:inline )?function |variable )?{_QUOTED}"
    r"(?:, declared using \w+ type[^\n]*, is)? (?:used but n|is used but not defined|has internal linkage but is not)"
)
_MOST_ROUNDS = 50


def _instance_named(text: str) -> Instance | None:
    """From a compiler's words, such as `int ns::Box<T>::each(F) [with ...]`. The arguments do not matter."""
    text, _, arguments = text.partition(" [with ")
    tokens = declaration.tokenize(text)
    parts: list[ast.Node] = []
    at, is_joined = 0, False
    while at < len(tokens) and not (tokens[at] == "(" and parts and tokens[at - 1] != "decltype"):
        token, end = tokens[at], at + 1
        if token in ("<", "("):
            end = declaration.after_group(tokens, at)
            parts[-1:] = [ast.Template(part, (ast.Name("..."),)) for part in parts[-1:]]
        elif token != "::":
            parts = [*parts, ast.Name(token)] if is_joined else [ast.Name(token)]
        at, is_joined = end, token == "::"
    if not parts or not (arguments or "<" in text):
        return None
    if not any(isinstance(part, ast.Template) for part in parts):
        parts[-1] = ast.Template(parts[-1], (ast.Name("..."),))
    return Instance("", Form.FUNCTION, tuple(parts), None)


def undefined_templates(output: str) -> list[Instance]:
    return [instance for text in dict.fromkeys(_COMPLAINT.findall(output)) if (instance := _instance_named(text))]


def _definitions(instances: list[Instance], context: Context, locator: Locator) -> Iterator[str]:
    for instance in instances:
        files = next(filter(None, locator.candidates(instance, context)), ())
        together = locator.with_siblings(files[:1], instance, context)
        if not set(files) <= set(together):
            head = f"inst: cannot instantiate {instance.signature} for {next(iter(context.code))}"
            raise InstError("\n".join([head, *rivals(instance, files)]))
        yield from together


def _layouts(context: Context, source: str, definitions: list[str], facts: Facts) -> Iterator[list[Line]]:
    """Before the source's code, as if its headers had held them; else after it."""
    added = [Line("", path) for path in definitions]
    if context.can_be_preceded:
        yield [*context.preludes[0].lines, *added, Line("", source)]
    late = [name for name in sorted(context.late_macros) if any(name in facts.outline(p).words for p in definitions)]
    yield [Line("", source), *(Line(f"#undef {name}") for name in late), *added]


def rescue(source: Source, output: str, search: Search, settings: str, host: Host, facts: Facts) -> Compilation | None:
    """Compile the source with the definitions that its compiler's `output` misses, and record which they are.

    None if none can be found. Otherwise the last compile, which has written the source's object if it succeeded.
    """
    folder = f"{source.object}.inst"
    compiler = Compiler(source.object, folder, host, facts)
    contexts, locator = Contexts(compiler, facts), Locator(facts, search, [])
    last, added = None, list[str]()
    for _ in range(_MOST_ROUNDS):
        [context] = contexts.of_sources([Source(source.path, source.object, source.read_command, tuple(added))])
        new = [p for p in dict.fromkeys(_definitions(undefined_templates(output), context, locator)) if p not in added]
        if not new:
            break
        added += new
        added = [p for p in added if not any(p in context.includes.reach([other])[1:] for other in added)]
        compiler.step = f"with {', '.join(map(locator.origin, added))}"
        for lines in _layouts(context, source.path, added, facts):
            text = render("includes.cpp.j2", lines=contexts.spelt(lines, source.command))
            compiler.run([last := Compilation(source.command, text, [source.path, *added])])
            if not last.status or undefined_templates(last.output):
                break
        assert last
        output = last.output
    if last and not last.status:
        write_atomically(source.object, Path(last.object).read_bytes())
        record = Record(settings, added, {last.object: ""})
        record.save(folder, facts)
        tidy_folder(folder, record, compiler.stems)
    elif os.path.isdir(folder):
        tidy_folder(folder, Record("", [], {}), ())
    if last:
        last.output = diagnostics.for_user(last.output, last.source)
    return last
