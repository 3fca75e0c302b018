"""Offer each page's script and notebook, and say what to install to run them.

This replaces Sphinx-Gallery's own header and footer, which are English only.
"""

import os
import re
import shutil
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from kernel_atlas.i18n import _, translate
from kernel_atlas.site.sources import GIT_URL_VARIABLE
from notebooks import notebook

_HEADER_OR_FOOTER = re.compile(
    r"\A.*?(?=^\.\. _sphx_glr_)|^\.\. _sphx_glr_download_.*", re.DOTALL | re.MULTILINE
)


def drop_gallery_frame(app: Sphinx, docname: str, source: list[str]) -> None:
    """Blank the frame out, so that warnings keep their line numbers."""
    if docname.startswith("gallery/"):
        source[0] = _HEADER_OR_FOOTER.sub(lambda m: "\n" * m[0].count("\n"), source[0])


def add_downloads(
    app: Sphinx,
    page: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document,
) -> None:
    if not page.startswith("gallery/"):
        return
    language = app.config.language
    if url := os.environ.get(GIT_URL_VARIABLE):
        advice = _("To run this page yourself, first install the package:")
        command = f'pip install "git+{url}"'
    else:
        advice = _(
            "To run this page yourself, first run this in a clone of the project:"
        )
        command = "pip install ."
    how = translate(advice, language)

    script = Path(app.outdir, f"{page}.py")
    script.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(app.srcdir / f"{page}.py", script)
    script.with_suffix(".ipynb").write_text(
        notebook(doctree, language, f"{how} `{command}`"), encoding="utf-8"
    )
    links = "".join(
        f'<a class="download" download href="{script.stem}{suffix}">'
        f"{translate(label, language)} ({suffix})</a>"
        for suffix, label in (
            (".py", _("Download the script")),
            (".ipynb", _("Download the notebook")),
        )
    )
    context["body"] += (
        f'<div class="downloads"><p>{how} <code class="literal">{escape(command)}'
        f"</code></p><p>{links}</p></div>"
    )


def setup(app: Sphinx) -> None:
    app.connect("source-read", drop_gallery_frame)
    app.connect("html-page-context", add_downloads)
