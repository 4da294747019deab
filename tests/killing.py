"""Killing real processes, and cutting their files, at moments and bytes that a seed chooses."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def tell(done):
    """For the script that is to be killed: say how much is done, at each step."""
    os.write(1, b"%d\n" % done)


def killed(script, *arguments, dice, steps):
    """Run Python text, and kill it outright some way into one of the first `steps` steps after its first `tell`.

    Gives the last number that it told. The script must not end first, and any process that it began must end with it.
    """
    import psutil

    command = [sys.executable, "-c", f"from tests.killing import tell\n{script}", *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(_ROOT)}
    with subprocess.Popen(command, bufsize=0, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=env) as process:
        told, began = [process.stdout.readline()], time.monotonic()
        children = psutil.Process(process.pid).children()
        told += [process.stdout.readline() for _ in range(dice.randrange(steps))]
        time.sleep(dice.random() * (time.monotonic() - began) / len(told))
        process.kill()
        try:
            # Its children share these pipes, which close only when the last has ended.
            rest, complaint = process.communicate(timeout=60)
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert all(told) and process.returncode and b"Traceback" not in complaint, f"it ended first:\n{complaint.decode()}"
    return int(b"".join([*told, rest]).split()[-1])


def cuts(path, dice, count, least=0):
    """Leave the file cut short at each of `count` random sizes in turn, from `least` bytes up, and give the size."""
    whole = path.read_bytes()
    for size in dice.sample(range(least, len(whole)), count):
        path.write_bytes(whole[:size])
        yield size
