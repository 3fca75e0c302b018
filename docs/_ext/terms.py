"""The ``pair`` role: a glossary term in both languages, with its Korean variants.

``noise = 잡음 (노이즈)`` also teaches the search that 노이즈 means 잡음.
"""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole


class Pair(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        english, korean = self.text.split(" = ")
        spellings = [part.strip() for part in re.split(r"[(),]", korean) if part]
        synonyms(self.env).update(dict.fromkeys(spellings, spellings[0]))
        names = [
            f'<span lang="en">{escape(english)}</span>',
            f'<span lang="ko">{escape(korean)}</span>',
        ]
        if self.config.language == "ko":
            names.reverse()
        return [nodes.raw("", " · ".join(names), format="html")], []


def synonyms(env: BuildEnvironment) -> dict[str, str]:
    """Map each spelling of a term to the one that the site uses."""
    return vars(env).setdefault("term_synonyms", {})


def setup(app: Sphinx) -> None:
    app.add_role("pair", Pair())
