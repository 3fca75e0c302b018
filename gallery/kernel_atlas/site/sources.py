"""Where the site's sources are: in the checkout, or inside an installed package."""

from pathlib import Path

PACKAGE_DIR = Path(__file__).parents[1]
_BUNDLED = PACKAGE_DIR / "_sources"
SOURCE_DIR = _BUNDLED if _BUNDLED.is_dir() else PACKAGE_DIR.parents[1]


def scripts(root: Path = SOURCE_DIR) -> list[Path]:
    """Return the gallery's scripts, each of which is a page."""
    return sorted(root.glob("gallery/*/plot_*.py"))
