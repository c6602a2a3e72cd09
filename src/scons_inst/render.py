"""Generated files: their text comes from templates/, and they are written whole or not at all."""

import functools
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2

    package = Path(__file__).parent
    return jinja2.Environment(
        # The second place serves a checkout, where templates/ is not inside the package.
        loader=jinja2.FileSystemLoader([package / "templates", package.parents[1] / "templates"]),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def decode(data: bytes) -> str:
    """Text whose bytes survive a round trip through `encode`, whatever their encoding."""
    return data.decode("utf-8-sig", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replace the file in one step. A symbolic link is followed, and the file's mode is kept."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{target.name}.{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        scratch.write_bytes(data)
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
