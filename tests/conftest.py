import gc
import os
import tempfile
from collections import defaultdict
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

# As the commands do. The collector would search numba's and pytest's lasting objects again and again.
gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """The tests that compile go first. Later, a second worker would stand idle while it waited for the same build."""
    items.sort(key=lambda item: item.path.name != "test_engine.py")


@pytest.fixture(scope="session", autouse=True)
def shipped_maps():
    """Each is read once, by a `Sources` that is kept for it. What the rules work out about its ground is kept too."""
    from game.core.shipped import MAPS
    from game.files.storage.sources import Sources

    kept, read, survey = defaultdict(Sources), Sources.map, Sources.survey

    def reader(asked, path):
        return kept[path] if path.parent == MAPS else asked

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sources, "map", lambda self, path: read(reader(self, path), path))
        patch.setattr(Sources, "survey", lambda self, tiled, *how: survey(reader(self, tiled.path), tiled, *how))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the user's own folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("INCHFIELD_HOME", str(folder))
    return folder
