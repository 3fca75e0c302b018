import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium():
    """Return the browser named by $CHROMIUM, or else one on PATH, or else None."""
    names = os.environ.get("CHROMIUM", ""), *_NAMES
    return next(filter(None, map(shutil.which, names)), None)
