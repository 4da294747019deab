"""Writing a file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.core.faults import BadInput, Fault


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is written. Raises BadInput if it cannot be."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced; a folder is refused by the attempt.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = f"it cannot be written: {error.strerror}. Choose another place."
        raise BadInput(Fault(message, file=str(path))) from None
