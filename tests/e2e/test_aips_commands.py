"""`scons-inst mkinst`, `reident`, `duplicates`, `used` and `unused`."""

import os
import re

import pytest

FILES = {
    "Box.h": """
        #pragma once
        typedef unsigned uInt;
        template <class T> T twice(T);
        template <class T> struct Box { T get(); T same() { return 1; } };
        """,
    "Box.tcc": '#include "Box.h"\ntemplate <class T> T Box<T>::get() { return twice(T(21)) * same(); }\n',
    "twice.tpp": '#include "Box.h"\ntemplate <class T> T twice(T x) { return x + x; }\n',
    "main.cc": '#include "Box.h"\n#include <cstdio>\nint main() { std::printf("%u\\n", Box<uInt>().get()); }\n',
    "other.cc": '#include "Box.h"\nint main() { return twice(0L) + Box<uInt>().same() - 1; }\n',
    "templates": """
        1000 Box.tcc
             template class Box<uInt>
        1010 Box.tcc
             template class Box<long>
        1000 twice.tpp
             template uInt twice(uInt)
        1010 twice.tpp
             template long twice(long)
        """,
}


@pytest.fixture
def boxes(project):
    return project.write(FILES)


def mkinst(project, *options, file="templates", status=0):
    return project.run("scons-inst", "mkinst", file, "-o", "gen", *options, status=status)


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def compile_entries(project, *flags, compiler="g++"):
    mkinst(project)
    project.run(compiler, "-c", "-I..", *flags, *sorted((project / "gen").glob("*.cc")), cwd=project / "gen")
    project.run(compiler, "-c", *flags, "main.cc", "other.cc")
    return sorted((project / "gen").glob("*.o"))


def judged(project, *arguments):
    """The lines of the entries that are used, unused and in doubt."""

    def lines(command, doubtful):
        output = project.run("scons-inst", command, "templates", *arguments).splitlines()
        return [int(line.split(":")[1]) for line in output if ("may be needed" in line) == doubtful]

    return lines("used", False), lines("unused", False), lines("unused", True)


def test_only_changed_entries_are_written_and_only_own_sources_deleted(boxes):
    mkinst(boxes)
    boxes.write({"gen/Mine_1000.cc": "// mine\n", "gen/Copy_1000.cc": (boxes / "gen/Box_1010.cc").read_bytes()})
    before = snapshot(boxes / "gen")
    assert mkinst(boxes, "-q") == ""
    assert snapshot(boxes / "gen") == before

    boxes.edit("templates", "1010 Box.tcc\n", "")
    assert mkinst(boxes) == "wrote gen/Box_1000.cc\ndeleted gen/Box_1010.cc\n1 written, 2 unchanged, 1 deleted\n"
    after = snapshot(boxes / "gen")
    assert before.keys() - after.keys() == {"Box_1010.cc"}
    text, time = after["twice_1000.cc"]
    assert time == before["twice_1000.cc"][1] and b"// templates:5\n" in text


def test_faults_leave_the_folder_alone(boxes):
    mkinst(boxes)
    boxes.write({"gen/Mine_1000.cc": "// mine\n"})
    before = snapshot(boxes / "gen")
    boxes.write({"templates": "1000 A.cc\n oops\n1000 A.cc\n #if X\n"})
    assert re.findall(r"^templates:(\d+): ", mkinst(boxes, status=1), re.MULTILINE) == ["2", "3", "4"]
    boxes.write({"templates": "1000 A.cc\n1000 Mine.cc\n"})
    assert "templates:2: gen/Mine_1000.cc exists and mkinst did not write it" in mkinst(boxes, status=1)
    boxes.write({"second": "1000 Box.tcc template class Box<char>\n"})
    assert "comes from templates" in mkinst(boxes, file="second", status=1)
    assert snapshot(boxes / "gen") == before


def test_another_files_sources_are_kept(boxes):
    mkinst(boxes)
    boxes.run("scons-inst", "mkinst", "-", "-o", "gen", input="1020 Box.tcc template class Box<char>\n")
    assert len(os.listdir(boxes / "gen")) == 5


@pytest.mark.parametrize("compiler", ["g++", "clang++-16"])
def test_a_compiler_error_shows_the_line_of_the_entry(boxes, compiler):
    name = 'odd "dir"??/\\/templates'
    boxes.write({name: "#\n#\n1000 Box.tcc\n\n template class Box<Unknown>\n"})
    command = (compiler, "-std=c++11", "-fsyntax-only", "-I.", "gen/Box_1000.cc")
    mkinst(boxes, file=name)
    assert "/templates:5" in boxes.run(*command, status=1)
    mkinst(boxes, "--line-directives", file=name)
    assert re.search(rf"^{re.escape(name)}:5:\d+: error", boxes.run(*command, status=1), re.MULTILINE)


def test_a_namespace_may_change_inside_a_condition(boxes):
    boxes.edit("templates", "1000 twice.tpp\n", "1000 twice.tpp\n#if 0\n#namespace\n#endif\n")
    boxes.edit("templates", ".tcc\n", ".tcc\n#namespace\n")
    boxes.edit("templates", "1010 twice.tpp\n", "1010 twice.tpp\n#namespace\n")
    mkinst(boxes, "--namespace", "elsewhere")
    boxes.run("g++", "-I.", "main.cc", *(boxes / "gen").iterdir())
    assert boxes.run("./a.out") == "42\n"


def test_reident_changes_all_files_or_none(project):
    messy = b"\xef\xbb\xbf# caf\xe9\r\n0000\tB.cc\ttemplate class B< int >;\r\n1000 A.cc"
    project.write({"one": messy, "two": "oops\n"})
    assert "two:1: " in project.run("scons-inst", "reident", "one", "two", status=1)
    project.run("scons-inst", "reident", "--check", "one", status=1)
    assert (project / "one").read_bytes() == messy
    assert project.run("scons-inst", "reident", "one") == "one:2: 0000 B.cc is now 1000\n"
    tidy = b"\xef\xbb\xbf1000 A.cc\r\n# caf\xe9\r\n1000 B.cc\r\n     template class B<int>\r\n"
    assert (project / "one").read_bytes() == tidy
    project.run("scons-inst", "reident", "--check", "one")


def test_duplicates_lists_every_place(boxes):
    assert boxes.run("scons-inst", "duplicates", "templates", "./templates") == ""
    boxes.write({"more": "1000 Box.tcc\n\ttemplate  class Box< long > ;\n"})
    assert boxes.run("scons-inst", "duplicates", "templates", "more", status=1) == (
        "template class Box<long>\n  templates:4: 1010 Box.tcc\n  more:2: 1000 Box.tcc\n"
    )


@pytest.mark.parametrize("compiler", ["g++", "clang++-16"])
@pytest.mark.parametrize("packing", ["objects", "archive", "shared"])
def test_used_entries_are_those_that_the_link_needs(boxes, packing, compiler):
    entries = compile_entries(boxes, "-fPIC", compiler=compiler)
    if packing == "archive":
        boxes.run("ar", "rcs", "libbox.a", *entries)
        for path in entries:
            path.unlink()
        entries = ["libbox.a"]
    elif packing == "shared":
        boxes.run(compiler, "-shared", "-o", "libbox.so", *entries)
        entries = ["./libbox.so"]
    for name in ("main", "other"):
        boxes.run(compiler, "-o", name, f"{name}.o", *entries)
    assert boxes.run("./main") == "42\n"
    assert judged(boxes, "main") == ([1, 5], [3, 7], [])
    assert judged(boxes, "main", "other.o") == ([1, 5, 7], [3], [])


def test_nothing_is_called_unused_without_evidence(boxes):
    entries = compile_entries(boxes)
    boxes.run("g++", "-o", "main", "main.o", *entries)
    assert judged(boxes, "main", "--objects", "gen")[1] == []

    boxes.edit("templates", "Box<long>", "Box<char>")
    boxes.edit("templates", "twice(long)\n", "twice(long)\n#ifdef A\n#endif\n1020 Box.tcc\n")
    assert judged(boxes, "main.o")[1] == []

    boxes.run("strip", "main")
    assert "main is stripped" in boxes.run("scons-inst", "unused", "templates", "main", status=1)


def test_link_time_optimization_leaves_doubt(boxes):
    entries = compile_entries(boxes, "-O2", "-flto")
    boxes.run("g++", "-O2", "-flto", "-o", "main", "main.o", *entries)
    assert judged(boxes, "main")[1] == []


def test_an_entry_that_registers_itself_is_not_unused(boxes):
    boxes.write(
        {
            "Plug.tcc": """
                #include <cstdio>
                template <class T> struct Plug { static int done; };
                template <class T> int Plug<T>::done = std::puts("plugged");
                """
        }
    )
    boxes.edit("templates", "twice(long)\n", "twice(long)\n1000 Plug.tcc template struct Plug<int>\n")
    boxes.run("g++", "-o", "main", "main.o", *compile_entries(boxes))
    assert boxes.run("./main") == "plugged\n42\n"
    assert judged(boxes, "main") == ([1, 5], [3, 7], [9])
