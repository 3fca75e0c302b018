"""The theme's own words in the page's language, and the link to the other one."""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from kernel_atlas.i18n import _, translate

LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}

# furo and Sphinx have no Korean for these, and gettext cannot reach most of them.
_THEME_WORDS = (
    _("Auto light/dark, in dark mode"),
    _("Auto light/dark, in light mode"),
    _("Back to top"),
    _("Contents"),
    _("Dark mode"),
    _("Expand"),
    _("Home"),
    _("Keyword-only parameters separator (PEP 3102)"),
    _("Light mode"),
    _("Link to this definition"),
    _("Link to this heading"),
    _("Made with"),
    _("Menu"),
    _("Next"),
    _("On this page"),
    _("Please activate JavaScript to enable the search functionality."),
    _("Previous"),
    _("Skip to content"),
    _("Toggle Light / Dark / Auto color theme"),
    _("Toggle site navigation sidebar"),
    _("Toggle table of contents sidebar"),
)
_WHOLE_TEXT = re.compile(
    rf'([>"]\s*)({"|".join(map(re.escape, _THEME_WORDS))})(?=\s*[<"])'
)


def localise_site(app: Sphinx, config: Config) -> None:
    config.html_title = translate(_("Kernel Atlas"), config.language)
    config.html_short_title = config.html_title
    buttons = {"data-copy": _("Copy"), "data-copied": _("Copied")}
    labels = {name: translate(text, config.language) for name, text in buttons.items()}
    config.html_js_files.append(("copy.js", {"defer": "defer", **labels}))


def add_context(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    language = app.config.language
    (other,) = LANGUAGE_NAMES.keys() - {language}
    context["other_language"] = {
        "code": other,
        "name": LANGUAGE_NAMES[other],
        "href": f"{'../' * (page.count('/') + 1)}{other}/{page}.html",
    }
    context["translate_theme"] = lambda html: _WHOLE_TEXT.sub(
        lambda found: found[1] + translate(found[2], language), html
    )


def setup(app: Sphinx) -> None:
    app.connect("config-inited", localise_site)
    app.connect("html-page-context", add_context)
