"""Commands for a user to copy, quoted for the shells of this system."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _for_windows(word: str) -> str:
    """cmd.exe and PowerShell both take double quotes. `list2cmdline` would leave `&` and a comma bare."""
    if re.fullmatch(r"[\w.:/\\=-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
