"""Where all three packages keep what they can make again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """`PREGROUP_CACHE`, else the user's cache."""
    import platformdirs

    return Path(os.environ.get("PREGROUP_CACHE") or platformdirs.user_cache_dir("pregroup"))
