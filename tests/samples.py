"""Small pieces of C++ that many tests start from."""

BOX = {
    "Box.h": """
        #pragma once
        template <class T> struct Box { T value; T twice() const; T half() const; static int made; };
        """,
    "Box.tpp": """
        #include "Box.h"
        template <class T> T Box<T>::twice() const { return value * 2; }
        template <class T> T Box<T>::half() const { return value / 2; }
        template <class T> int Box<T>::made = 7;
        """,
}


def main(expression, *includes, before=""):
    """A program that prints one integer."""
    lines = [f'#include "{name}"' for name in includes or ["Box.h"]]
    return "\n".join(
        [*lines, "#include <cstdio>", before, f'int main() {{ std::printf("%d\\n", int({expression})); }}\n']
    )


def sconstruct(body="env.Program('app', ['main.cpp'])", **variables):
    given = "".join(f", {name}={value!r}" for name, value in variables.items())
    flags = "env.Append(CXXFLAGS=ARGUMENTS.get('FLAGS', '').split())"
    return f"env = Environment(tools=['default', 'inst']{given})\n{flags}\n{body}\n"


def box_project(expression="Box<int>{21}.twice()", body="env.Program('app', ['main.cpp'])", **variables):
    return {**BOX, "main.cpp": main(expression), "SConstruct": sconstruct(body, **variables)}


def logged(project):
    """Have the compiler note its calls. Returns a function that gives the sources compiled since it was last called."""
    project.write({"cxx": '#!/bin/sh\necho "$@" >> calls\nexec g++ "$@"'})
    (project / "cxx").chmod(0o755)
    project.edit("SConstruct", "env.Program", "env['CXX'] = './cxx'\nenv.Program")

    def compiled():
        lines = (project / "calls").read_text().splitlines()
        (project / "calls").unlink()
        return [word for line in lines if " -E " not in line for word in line.split() if word.endswith(".cpp")]

    return compiled
