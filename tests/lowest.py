"""Runs the tests with the lowest version of each package that pyproject.toml names. Arguments are passed to pytest."""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

CHECKOUT = Path(__file__).resolve().parents[1]


def pins():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    for asked in map(Requirement, [*project["dependencies"], *extras["cluster"], *extras["test"]]):
        # One with a marker only narrows another.
        if not asked.marker:
            (least,) = (bound.version for bound in asked.specifier if bound.operator == ">=")
            yield f"{asked.name}=={least}"


def main():
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "-q", "-e", f"{CHECKOUT}[cluster,test]", *pins()], check=True)
        return subprocess.run([python, "-m", "pytest", *sys.argv[1:]], cwd=CHECKOUT).returncode


if __name__ == "__main__":
    sys.exit(main())
