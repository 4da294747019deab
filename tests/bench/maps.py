"""Processor time to read, survey and paint each shipped map. Run it with `python -m tests.bench.maps`."""

import time

from game.core.shipped import MAPS
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.paint.ground.picture import map_picture


def best_of_three(work):
    seconds = []
    for _ in range(3):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return min(seconds)


def measure(path):
    tiled = read_map(path)
    terrain, picture = best_of_three(lambda: survey(read_map(path))), best_of_three(lambda: map_picture(tiled))
    print(
        f"{path.name:<12}{tiled.inches[0]:>4g} x {tiled.inches[1]:<4g} terrain {terrain:.2f} s  picture {picture:.2f} s"
    )


if __name__ == "__main__":
    for each in sorted(MAPS.glob("*.tmx")):
        measure(each)
