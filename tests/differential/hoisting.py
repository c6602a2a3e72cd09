"""The oracle's project under INST_HOIST, with a list that is as wrong as can be.

It names every instance that any source might use, whatever its hazards, and is not written again after an edit.
"""

from . import generator, oracle, render


def list_text(project):
    lines = ["// Written by `scons inst`"]
    for template in project.templates():
        lines.append("[optimised]" if "-O2" in project.flags else "[unoptimised]")
        for source in project.sources:
            if any(template in use.templates for use in source.uses):
                lines.append(f"source {source.name}")
        for argument in generator.SHARED_ARGUMENTS:
            name = render.ARGUMENTS[argument][0]
            for each in (name, f"Wrap<{name}>"):
                signature = render.signature(template, each).replace("& x)", "&)")
                lines.append(
                    f"extern template {signature.replace(f'get{template.name}(', f'get{template.name}<{each}>(')};"
                )
    return render.text_of(lines)


def files_of(project, is_first):
    files, macros = oracle.with_all_definitions(project)
    script = files["SConstruct"].replace("CXX=", "INST_HOIST=True, CXX=")
    for source in project.sources:
        script = script.replace(f"Object({source.name!r})", f"Object({source.name!r}, CPPFLAGS={macros[source]!r})")
    files["SConstruct"] = script
    if is_first:
        files["templateHoist.txt"] = list_text(project)
    return files
