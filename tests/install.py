"""Installs the game outside the checkout, and plays it there as a user with an empty home folder. For Linux.

Each install opens the window, plays a battle until it makes a sound, fights under every ruleset and plays a turn of
the campaign: first with its folder read-only, and then writable. All must give the same battles. The git URL installs
the last commit.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PIL import ImageGrab

from game.core.faults import BadInput
from game.record.reading import read_record
from tests.desktop import desktop, focus, running, until, xdotool

CHECKOUT = Path(__file__).resolve().parents[1]
SOURCES = ("wheel", "git")

_PLAYED = "pillars"  # barsoom is the quicker ruleset to compile
_DISK_DRIVER = re.compile("SDL disk i/o audio driver|Writing to file")
_NOBODY = 65_534
# Root may write anywhere. So it plays as nobody, or without that power if only root can reach the Python.
_AS_NOBODY = ("setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups")
_AS_HUMBLE_ROOT = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    told = f"{' '.join(map(str, command))} gave status {done.returncode}:\n{done.stdout}{done.stderr}"
    assert done.returncode == 0 and "Traceback" not in done.stderr, told
    return done.stdout


def build_wheel(folder):
    """By way of the source archive, so that both are proved. It must hold each file that the game may read."""
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    wheel = next(folder.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        packed = {name.removeprefix("game/_data/") for name in archive.namelist()}
    paths = (path.relative_to(CHECKOUT) for top in ("game", "assets", "maps") for path in (CHECKOUT / top).rglob("*.*"))
    needed = {path.as_posix() for path in paths if not {"__pycache__", "workshop"} & set(path.parts)}
    assert not (missing := needed - packed), f"the wheel lacks {sorted(missing)}"
    return wheel


class Install:
    """A virtual environment with the game in it, and the user who plays there."""

    def __init__(self, folder, python, source):
        self.venv, self.home = folder / "venv", folder / "home"
        self.home.mkdir(parents=True)
        self.heard = self.home / "heard.raw"
        unaided = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        run(python, "-m", "venv", self.venv, env=unaided)
        run(self.venv / "bin/pip", "install", source, env=unaided, cwd=folder)
        self._options = {"cwd": self.home, "env": {"HOME": str(self.home), "PATH": os.defpath, "LANG": "C.UTF-8"}}
        self._user = ()
        if os.geteuid() == 0:
            # setpriv itself can still reach it, so `env` does the trying.
            probe = subprocess.run([*_AS_NOBODY, "env", self.venv / "bin/python", "-V"], capture_output=True)
            self._user = _AS_HUMBLE_ROOT if probe.returncode else _AS_NOBODY
        if self._user == _AS_NOBODY:
            run("chown", "-R", f"{_NOBODY}:{_NOBODY}", folder)

    def run(self, *command):
        return run(*self._user, *command, **self._options)

    def inchfield(self, *words, compiling="background"):
        command = ("env", f"INCHFIELD_COMPILE={compiling}", self.venv / "bin/inchfield", *words, "--json")
        return json.loads(self.run(*command))

    def allow_writing(self, allowed):
        run("chmod", "-R", "u+w" if allowed else "a-w", self.venv)
        assert bool(self.run("find", self.venv, "-type", "d", "-writable")) == allowed, "the user is not bound by it"

    def files(self):
        return {path: path.lstat().st_mtime_ns for path in self.venv.rglob("*")}

    @contextmanager
    def window(self, display, *words):
        """It must close on Ctrl+Q, with nothing said on the terminal."""
        # SDL's `disk` driver writes what would be played to a file, and says so.
        devices = f"DISPLAY={display}", "SDL_AUDIODRIVER=disk", f"SDL_DISKAUDIOFILE={self.heard}"
        command = (*self._user, "env", *devices, self.venv / "bin/inchfield", *words)
        with TemporaryFile("w+") as log, running(*command, stdout=log, stderr=log, **self._options) as game:
            try:
                focus(display, game)
                yield
                xdotool(display, "key ctrl+q")
                status = game.wait(120)
            finally:
                log.seek(0)
                print(said := "".join(line for line in log if not _DISK_DRIVER.search(line)), end="")
            assert (status, said) == (0, ""), f"the window ended with status {status}, or had something to say"


def photograph(display, path):
    """Wait until the table is painted. Lettering and panels alone have a few hundred colours."""
    until(lambda: len(ImageGrab.grab(xdisplay=display).getcolors(2**24)) > 5_000, "a picture of the table")
    ImageGrab.grab(xdisplay=display).save(path)


def play(install, display, pictures):
    """Gives a battle under each ruleset, and a warband. `pictures` is how the screenshots' paths begin."""
    records = install.home / ".local/share/inchfield/records"
    shutil.rmtree(records, ignore_errors=True)

    def end_turn():
        xdotool(display, "key Return sleep 1")
        with suppress(BadInput):  # the record may be only half written
            return any(read_record(path).table.turn > 1 for path in records.glob("*.battle"))

    def is_heard():
        xdotool(display, "key Return sleep 1")
        return install.heard.exists() and install.heard.read_bytes().strip(b"\0")

    install.heard.unlink(missing_ok=True)
    with install.window(display):
        photograph(display, f"{pictures}-start.png")
    with install.window(display, "play", _PLAYED):
        until(end_turn, "the second turn")
        photograph(display, f"{pictures}-battle.png")
        until(is_heard, "a sound")
    # This waits for the compiler that the window began, and its report needs the templates and the plots.
    install.inchfield("simulate", _PLAYED, "-n", "20", "--html", "report.html")
    assert list(install.home.glob(".cache/inchfield/compiled/barsoom-*/ready")), "the compiled rules were not kept"

    listed = sorted(install.inchfield("list"), key=lambda entry: -entry["figures"])
    assert all(Path(entry["path"]).is_relative_to(install.venv) for entry in listed), "it reads from elsewhere"
    names = [*{entry["ruleset"]: entry["name"] for entry in listed}.values(), _PLAYED]
    battles = {name: install.inchfield("fight", name, "--seed", "1", compiling="never") for name in names}
    assert install.inchfield("fight", _PLAYED, "--seed", "1") == battles[_PLAYED], "the compiled battle differs"
    return battles | {"campaign": campaign_turn(install)}


def campaign_turn(install):
    save = f"{len(list(install.home.glob('*.campaign')))}.campaign"
    install.inchfield("campaign", "new", "marches", "--out", save, "--seed", "1")
    standing = install.inchfield("campaign", "advance", save, "--turns", "1")
    assert standing["turn"] == 2 and read_record(install.home / standing["battles"][0]).result
    return standing["warband"]


def main():
    parser = argparse.ArgumentParser("python -m tests.install", description=__doc__)
    parser.add_argument("pythons", nargs="*", metavar="PYTHON", default=[sys.executable], help="by default, this one")
    parser.add_argument("--only", choices=SOURCES, help="install from this source alone")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep the screenshots there")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary, desktop() as display:
        folder, first = Path(temporary), None
        folder.chmod(0o755)
        (pictures := options.pictures or folder).mkdir(parents=True, exist_ok=True)
        sources = {
            kind: build_wheel(folder) if kind == "wheel" else f"git+{CHECKOUT.as_uri()}"
            for kind in ([options.only] if options.only else SOURCES)
        }
        for python in options.pythons:
            version = run(python, "-V").split()[1]
            for kind, source in sources.items():
                install = Install(folder / f"{version} {kind}", python, source)
                files, user = install.files(), install.run("id", "-un").strip()
                for state in ("read-only", "writable"):
                    install.allow_writing(state == "writable")
                    battles = play(install, display, pictures / f"{version}-{kind}-{state}")
                    assert battles == (first := first or battles), f"these differ from the first install's: {battles}"
                    assert install.files() == files, "the game wrote in its install folder"
                    print(f"Python {version}, {kind}, {state}, as {user}: passed", flush=True)


if __name__ == "__main__":
    main()
