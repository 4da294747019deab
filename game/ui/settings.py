"""The player's settings, kept in a small file."""

import json
from pathlib import Path
from typing import Any

from game.core.faults import BadInput
from game.core.folders import home
from game.core.keys import Key, Value
from game.files.storage.output import whole_file

FORMAT = 1
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0, "very fast": 4.0, "instant": 1e9}
SIZES = {"large": 1.0, "medium": 0.88, "small": 0.76}
KEYS = (
    Key("speed", "normal", "How fast a turn is played out.", tuple(SPEEDS)),
    Key("interface", "large", "The size of text and panels. A smaller one leaves more room for the table.", (*SIZES,)),
    Key("follow", True, "Bring the view close to the fighting, and back again. Off keeps it still."),
    Key("names", True, "Show each squad's name on the table."),
    Key("chance_to_win", True, "Show each side's chance to win, from battles fought ahead in the background."),
    Key("sound", True, "Play the sounds of battle (Ctrl+M)."),
    Key("volume", 7, "How loud they are.", span=(0, 10)),
    Key("fullscreen", False, "Fill the screen (F11)."),
)


class Settings:
    """Values by the names of KEYS. A missing or damaged file, or value, gives the default."""

    def __init__(self) -> None:
        self._path = home() / "settings.json"
        # Kept whole, so that a later release's settings survive a visit from this one.
        self._stored: dict[str, Any] = {}
        self.complaint = ""
        """What was wrong with the file, if anything."""
        try:
            self._stored = _read(self._path)
        except (OSError, ValueError, RecursionError) as error:
            self.complaint = f"{self._path.name} cannot be read, so the default settings are used: {error}"
        if isinstance(written_in := self._stored.get("format"), int) and written_in > FORMAT:
            self.complaint = (
                f"{self._path.name} is from a newer Inchfield (format {written_in}); "
                "the settings that this one knows are used."
            )
        self._values = {key.name: key.default for key in KEYS}
        for key in KEYS:
            try:
                self._values[key.name] = key.read(self._stored.get(key.name, key.default))
            except ValueError as error:
                self.complaint = f"{self._path.name}: {error}"

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    @property
    def speed(self) -> float:
        return SPEEDS[str(self["speed"])]

    @property
    def size(self) -> float:
        return SIZES[str(self["interface"])]

    @property
    def loudness(self) -> float:
        """From 0 to 1. The ear hears equal steps of the setting as about equal."""
        return (int(self["volume"]) / 10) ** 1.5 if self["sound"] else 0.0

    def put(self, name: str, value: Value) -> bool:
        """Change a setting at once, and say whether it could be stored too."""
        self._values[name] = self._stored[name] = value
        try:
            with whole_file(self._path) as file:
                file.write(json.dumps({"format": FORMAT, **self._stored}, indent=2).encode() + b"\n")
        except BadInput:
            return False
        return True


def _read(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    if not isinstance(stored, dict):
        raise ValueError("it holds no names and values.")
    return stored
