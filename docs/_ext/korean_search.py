"""Index pages so that a word is found whatever particle or compound it sits in.

``_static/search-query.js`` prepares the reader's query to match.
"""

import json
import re
import unicodedata
from functools import cache
from typing import Any

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from kernel_atlas.i18n import _, translate
from terms import synonyms

# Sphinx's own Korean leaves these empty.
_STATUS = (
    _("Search finished, found one page matching the search query."),
    _("Search finished, found ${resultCount} pages matching the search query."),
)


class EnglishSearch(SearchEnglish):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        # Sphinx remembers stems for one page only, and the stemmer is slow.
        self.stemmer.stemWord = cache(self.stemmer.stemWord)

    def split(self, input: str) -> list[str]:
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", input))
        text = unicodedata.normalize("NFC", plain)
        words = re.findall(r"[^\W가-힣]+", text)
        for run in re.findall("[가-힣]+", text):
            words.append(run[0])
            words += [
                run[start:end]
                for start in range(len(run))
                for end in range(start + 2, len(run) + 1)
            ]
        return words


class KoreanSearch(EnglishSearch):
    lang = "ko"


def add_query_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if page != "search":
        return
    status = [translate(message, app.config.language) for message in _STATUS]
    settings = {"synonyms": synonyms(app.env), "status": status}
    body = f"const SEARCH_SETTINGS = {json.dumps(settings, sort_keys=True)};"
    app.add_js_file(None, body=body)
    app.add_js_file("search-query.js")


def setup(app: Sphinx) -> None:
    app.add_search_language(EnglishSearch)
    app.add_search_language(KoreanSearch)
    app.connect("html-page-context", add_query_script)
