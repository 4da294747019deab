import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# Compiled rules are kept between runs, but apart from the player's own.
os.environ.setdefault("INCHFIELD_CACHE", str(Path(tempfile.gettempdir()) / "inchfield-test-cache"))
# A test that wants compiled rules asks for them, with `prepare(wait=True)`.
os.environ["INCHFIELD_COMPILE"] = "on-demand"
# As in the soak, so that one compilation serves every test.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the user's own folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("INCHFIELD_HOME", str(folder))
    return folder
