"""How long a frame of the battle screen takes while the view pans and a turn is animated.

    python -m tests.bench.frames [--figures 200 2000] [--size 1920x1080] [--scenario ford]

It draws on a surface in memory, so the figures leave out only the copy to the display.
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from dataclasses import replace

import pygame

from game.core.geometry import centre
from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.ui.battle.opening import new_battle
from tests.ui.driver import Driver

FRAME = 1 / 60
ARROWS = (pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_UP)


def enlarged(scenario, figures):
    """The scenario's kinds of squad on an open table of its size, as two hosts in blocks, a few inches apart."""
    kinds = [[squad for squad in side.squads if squad.count > 1] for side in scenario.sides]
    size = 20 if figures <= 400 else 50
    blocks, terrain, sides = math.ceil(figures / 2 / size), scenario.terrain, []
    for number, side in enumerate(scenario.sides):
        squads = []
        for n in range(blocks):
            x = terrain.width / 2 + (2 * number - 1) * (8 + n // 5 * 9.5)
            at = (x, terrain.height * (n % 5 + 0.5) / 5)
            kind = kinds[number][n % len(kinds[number])]
            squads.append(replace(kind, name=f"{kind.name} {n}", count=size, at=at, facing=None, ranks=size // 8))
        sides.append(replace(side, squads=tuple(squads), objectives=()))
    return replace(scenario, sides=tuple(sides), terrain=type(terrain)(terrain.width, terrain.height))


def timed(player, frames, going, clock):
    """Milliseconds for each of up to so many frames, panning round in a square."""
    times = []
    for n in range(frames):
        if not going():
            break
        player.app.controls.held = {ARROWS[n // 20 % 4]}
        start = clock()
        player.app.frame(FRAME)
        times.append(1000 * (clock() - start))
    player.app.controls.held = set()
    return times


def measure(scenario, size, notches, clock):
    player = Driver(RULESETS, size)
    new_battle(player.app, scenario, ("human", "recruit"), seed=1)
    player.settle()
    player.app.settings.put("speed", "fast")  # so that a sample holds every phase
    progress, viewport = player.screen.progress, player.screen.viewport
    viewport.fit()
    viewport.zoom(notches)
    viewport.camera.look(centre([(piece.x, piece.y) for piece in progress.view.pieces]))
    ordering, animating = [], []
    while len(animating) < 400 and progress.question:
        player.press("ctrl+a")
        player.press("d")
        player.press("1")
        ordering += timed(player, 80, lambda: True, clock)
        player.press("enter")
        while not (progress.performance or progress.question or progress.position.result):
            player.settle()
        animating += timed(player, 600, lambda: progress.performance, clock)
        player.press("space")
        player.play_on()
    zooming = []
    for notch in (1, 1, 1, -1, -1, -1, -1, 1) * 3:
        viewport.zoom(notch)
        zooming += timed(player, 3, lambda: True, clock)
    player.close()
    return ordering, animating, zooming


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--figures", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--scenario", default="ford")
    parser.add_argument("--busy", action="store_true", help="count processor time, on a machine that has other work")
    arguments = parser.parse_args()
    clock = time.thread_time if arguments.busy else time.perf_counter
    size = tuple(map(int, arguments.size.split("x")))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", INCHFIELD_HOME=folder)
        scenario = load_scenario(arguments.scenario, RULESETS)
        RULESETS[scenario.ruleset].prepare(wait=True)
        print("figures  view   while      frames  median ms  95th ms  worst ms")
        for figures in arguments.figures:
            for view, notches in (("wide", 1), ("close", 4)):
                results = measure(enlarged(scenario, figures), size, notches, clock)
                for doing, times in zip(("ordering", "animating", "zooming"), results, strict=True):
                    high = statistics.quantiles(times, n=20)[-1]
                    row = f"{len(times):6}  {statistics.median(times):9.1f}  {high:7.1f}  {max(times):8.1f}"
                    print(f"{figures:7}  {view:5}  {doing:9}  {row}", flush=True)


if __name__ == "__main__":
    main()
