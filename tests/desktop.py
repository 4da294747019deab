"""A real X server with no screen, and a hand at its mouse and keys. It needs Debian's xvfb and xdotool."""

import subprocess
import time
from contextlib import contextmanager


def until(condition, what):
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop():
    """Gives the name of a 1280 x 720 display."""
    server = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
    with running(*server, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"


def xdotool(display, words):
    return subprocess.run(["env", f"DISPLAY={display}", "xdotool", *words.split()], capture_output=True).stdout.decode()


def focus(display, process):
    """Wait for a process to open its window, and give that the keys."""
    search = f"search --onlyvisible --pid {process.pid}"
    window = until(lambda: process.poll() is not None or xdotool(display, search), "the window")
    assert process.poll() is None, f"it ended with status {process.returncode}, and no window"
    xdotool(display, f"windowfocus --sync {window}")
