"""A scratch folder in which tests run real compilers, linkers and SCons."""

import subprocess
import textwrap
from pathlib import Path

UP_TO_DATE = "scons: `.' is up to date.\n"


class Project:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        for name, text in files.items():
            path = self / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return self

    def edit(self, name, old, new):
        text = (self / name).read_text()
        assert old in text
        (self / name).write_text(text.replace(old, new))

    def run(self, *command, status=0, **options):
        """Run a command, check its exit status, and return its output and errors as one text."""
        options.setdefault("cwd", self.folder)
        done = subprocess.run(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=300,
            **options,
        )
        assert "Traceback" not in done.stdout, done.stdout
        assert done.returncode == status, done.stdout
        return done.stdout

    def scons(self, *arguments, status=0):
        return self.run("scons", "-Q", *arguments, status=status)

    def build(self, *arguments, program="app"):
        """Build, check that a second run does nothing, and return what the program prints."""
        self.log = self.scons(*arguments)
        assert self.scons(*arguments) == UP_TO_DATE
        return self.run(self / program)
