"""How long the editor takes over each kind of input, with many squads.

    python -m tests.bench.editor [SQUADS]

Processor time, as the median of five: until the window answers again, and until the change is laid out and drawn.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pygame

from game.rules import RULESETS
from tests.ui.editor.hands import Designer


def host(squads, placed):
    """Squads of five, in rows across each half of the table or else left to be drawn up."""
    text = 'title = "The Host"\ntable = [240, 160]\n'
    for side, name in enumerate(("Lion", "Boar")):
        text += f'\n[[side]]\nname = "{name}"\n'
        for n in range(squads // 2):
            text += f'\n[[side.squad]]\nname = "{name} {n}"\ncount = 5\nweapon = "spear"\n'
            text += f"at = [{10 + 130 * side + n // 16 * 6}, {8 + n % 16 * 9}]\n" * placed
    return text


def measure(squads, placed, folder):
    (path := Path(folder, "host.toml")).write_text(host(squads, placed))
    hands = Designer(RULESETS, (1920, 1080))
    start = time.process_time()
    hands.edit(path)
    print(f"{squads} squads, {'placed' if placed else 'drawn up'}: opened in {time.process_time() - start:.2f} s")
    assert hands.editor.state.layout.playable
    hands.click("squad 0 1")

    def drag():
        x, y = hands.standing(0, 1)[2]
        hands.drag(hands.at(x, y), hands.at(x, y + (3 if y % 2 < 1 else -3)))

    def remove():
        hands.editor.state.select((0, 2))
        hands.hover("table")
        hands.press("delete")

    inputs = {
        "a frame": lambda: (hands.send(pygame.MOUSEMOTION, pos=hands.place("table")), hands.app.frame(0.0)),
        "select a squad": lambda: hands.click("squad 0 1"),
        "step a key": lambda: hands.click("armour >"),
        "drag a squad": drag,
        "copy a squad": lambda: hands.press("ctrl+d"),
        "remove a squad": remove,
        "undo": lambda: hands.press("ctrl+z"),
    }
    for name, give in inputs.items():
        times = []
        for _ in range(5):
            loop, whole = time.thread_time(), time.process_time()
            before = hands.written
            give()
            assert hands.written != before or name in ("a frame", "select a squad"), name
            times.append((time.thread_time() - loop, time.process_time() - whole))
        loop, whole = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"  {name}: {loop:.0f} ms in the window's thread, {whole:.0f} ms in all", flush=True)
    hands.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", INCHFIELD_HOME=home)
        for has_places in (True, False):
            measure(int(sys.argv[1]) if sys.argv[1:] else 400, has_places, home)
