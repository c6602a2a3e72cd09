"""Builds a project without the tool, as the promise describes it: each source includes the definitions that it uses.

They go through the header's switch if it has one. Otherwise they follow the source's own #include line:

    #include "Box0.h"
    #include "Box0.tpp"
    #line 3

If only another file of definitions brings the header, the source includes them as soon as it has read that. State and
plain definitions in a file of definitions exist once in a program, so they are made `inline` here.
"""

import subprocess

from . import render
from .model import ONCE


class OracleError(Exception):
    """The project does not build or run even with its definitions included, which is a fault of the generator."""


def with_all_definitions(project):
    """Return the files, and the options for each source."""
    files = render.files_of(project)
    for chain in project.chains:
        for template in chain:
            files[template.definitions] = with_shared_state(files[template.definitions])
            files[template.header] += f"#define HAS_READ_{template.name}\n"
    macros = {}
    for source in project.sources:
        files[source.name], macros[source] = with_definitions(source, files[source.name])
    return files, macros


def expected_outputs(project, folder):
    """Build in `folder`, and return what each program prints."""
    files, macros = with_all_definitions(project)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)

    for source in project.sources:
        run(folder, project.cxx, *project.flags, *macros[source], "-c", source.name, "-o", object_of(source))
    libraries = []
    if project.library:
        libraries.append("libparts.a")
        run(folder, "ar", "rcs", "libparts.a", *map(object_of, project.library))
    outputs = {}
    for program in project.programs:
        objects = [object_of(source) for source in program.sources if source not in project.library]
        run(folder, project.cxx, "-o", program.name, *objects, *libraries)
        outputs[program.name] = run(folder, folder / program.name)
    return outputs


def with_shared_state(text):
    lines = []
    for line in text.splitlines():
        if line.endswith(ONCE):
            line = "inline " + line.removeprefix("static ").removeprefix("inline ")
        lines.append(line)
    return render.text_of(lines)


def brought_by_header(templates):
    """Return the first of a chain's templates, and those whose headers its header includes."""
    brought = []
    for template in templates:
        brought.append(template)
        if not template.includes_next_in_header:
            break
    return brought


def followers(templates):
    """Return the lines that include the definitions of those whose header has been read by now, each once."""
    lines = []
    for template in templates:
        lines += [f"#if defined HAS_READ_{template.name} && !defined HAS_FOLLOWED_{template.name}"]
        lines += [f"#define HAS_FOLLOWED_{template.name}", f'#include "{template.definitions}"', "#endif"]
    return lines


def with_definitions(source, text):
    """Return the text of a source with its definitions included, and the options that turn its switches."""
    macros = []
    waiting = []
    brought_by_line = {}
    for use in source.uses:
        if not use.needs_definitions:
            continue
        for index, template in enumerate(use.templates):
            brought_by_line[f'#include "{template.header}"'] = brought_by_header(use.templates[index:])
            if template.switch:
                macros.append(f"-D{template.switch}")
            else:
                waiting.append(template)

    in_sight = [template for line in text.splitlines() for template in brought_by_line.get(line, [])]
    brought_by_definitions = [template for template in waiting if template not in in_sight]
    lines = []
    for number, line in enumerate(text.splitlines(), start=1):
        lines.append(line)
        for template in brought_by_line.get(line, []):
            if template in waiting:
                waiting.remove(template)
                lines.append(f'#include "{template.definitions}"')
        if line.startswith("#include"):
            lines += [*followers(brought_by_definitions), f"#line {number + 1}"]
    return render.text_of(lines), macros


def object_of(source):
    return f"s{source.number}.o"


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    if done.returncode != 0:
        raise OracleError(f"{' '.join(map(str, command))} gave status {done.returncode}\n{done.stderr}")
    return done.stdout
