"""Keep a folder of generated sources in step with a `templates` file."""

import os
from pathlib import Path

from scons_inst.aips.entries import TemplatesFile
from scons_inst.aips.lines import Malformed
from scons_inst.aips.sources import SUFFIX, origin_of, source_text, update, without_marks


def synchronize(
    file: TemplatesFile, folder: Path, namespace: str, *, line_directives: bool
) -> tuple[list[Path], list[Path]]:
    """Return the sources written and those deleted. Raises Malformed, before any change, if a file is in the way."""
    origin = os.path.relpath(os.path.realpath(file.path), folder.resolve()) if os.path.isfile(file.path) else "-"
    present = {path: origin_of(path) for path in folder.iterdir() if path.suffix == SUFFIX} if folder.exists() else {}
    ours = {
        path
        for path, maker in present.items()
        # The sources of a `templates` file that has moved or gone are taken over.
        if maker is not None and (maker == origin or not (folder / maker).is_file())
    }

    texts, faults = {}, []
    for entry in file.entries:
        path = folder / (entry.name + SUFFIX)
        texts[path] = source_text(entry, file.path, origin, namespace, line_directives=line_directives)
        if path not in present or path in ours:
            continue
        place = f"{file.path}:{entry.number}"
        if (maker := present[path]) is None:
            faults.append(f"{place}: {path} exists and mkinst did not write it; move it, or change the identifier")
        elif without_marks(path.read_bytes()) != without_marks(texts[path]):
            other = os.path.relpath((folder / maker).resolve())
            faults.append(f"{place}: {path} comes from {other}; give each templates file its own folder")
    if faults:
        raise Malformed(faults)

    folder.mkdir(parents=True, exist_ok=True)
    written = [path for path, text in texts.items() if update(path, text)]
    deleted = sorted(ours - texts.keys())
    for path in deleted:
        path.unlink()
    return written, deleted
