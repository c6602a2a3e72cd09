"""Edits that keep a project well-formed. Each changes it in place and says what it did: "the body of s1.cpp"."""

from . import generator, hazards

# These leave an instance's meaning the same in every source, so the sources' calls can stay.
ADDED_LATER = (
    hazards.header_registrar,
    hazards.definitions_state,
    hazards.definitions_registrar,
    hazards.static_member,
)


def edit(rng, project):
    kind = rng.choice([edit_body, edit_uses, edit_definitions, edit_header, toggle_specialization, add_hazard])
    return kind(rng, project)


def edit_body(rng, project):
    source = rng.choice(project.sources)
    source.revision += 1
    return f"the body of {source.name}"


def edit_uses(rng, project):
    source = rng.choice(project.sources)
    generator.choose_uses(rng, project, source)
    return f"the includes and calls of {source.name}"


def edit_definitions(rng, project):
    template = rng.choice(project.templates())
    template.definitions_value += 1
    return f"a number in {template.definitions}"


def edit_header(rng, project):
    template = rng.choice(project.templates())
    template.header_value += 1
    return f"a number in {template.header}"


def toggle_specialization(rng, project):
    template = rng.choice(project.chains)[-1]
    template.specialized = not template.specialized
    return f"the specialization in {template.definitions}"


def add_hazard(rng, project):
    template = rng.choice(project.templates())
    hazards.add_hazard(rng, template, ADDED_LATER)
    if template.hazards[-1].starts:
        # Whether a source that only reads the header runs that start-up code is left open.
        for source in project.sources:
            source.uses = [use for use in source.uses if use.needs_definitions or template not in use.templates]
    return f"new state or start-up code for {template.name}"
