"""Where the user's own things are kept. INCHFIELD_HOME and INCHFIELD_CACHE move them."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Records, settings and the user's scenarios. It may not exist yet."""
    return Path(os.environ.get("INCHFIELD_HOME") or platformdirs.user_data_dir("inchfield", appauthor=False))


def cache() -> Path:
    """What can be made again, such as compiled rules. It may not exist yet."""
    return Path(os.environ.get("INCHFIELD_CACHE") or platformdirs.user_cache_dir("inchfield", appauthor=False))
