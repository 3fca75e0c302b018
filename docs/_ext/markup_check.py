"""Let Korean particles touch reST markup, and warn about markup left in the text."""

import re

from docutils import nodes
from docutils.utils import punctuation_chars
from sphinx.application import Sphinx
from sphinx.util import logging

logger = logging.getLogger(__name__)

_LEFTOVER = re.compile(r"\*|`|\$|\]\(|\\|:[a-z]+:|\{[a-z-]+\}|^\.\. |:::")
_VERBATIM = nodes.literal, nodes.math, nodes.FixedTextElement


def check(app: Sphinx, doctree: nodes.document) -> None:
    for text in doctree.findall(nodes.Text):
        node: nodes.Element | None = text.parent
        while node is not None and not isinstance(node, _VERBATIM):
            node = node.parent
        if node is None and (found := _LEFTOVER.search(text.astext())):
            logger.warning(
                "leftover markup %r in %r", found[0], str(text), location=text.parent
            )


def setup(app: Sphinx) -> None:
    # Markup ends only before a space or closing punctuation. In Korean, a particle or
    # a bracket with the English term follows directly.
    if "가-힣" not in punctuation_chars.delimiters:
        punctuation_chars.delimiters += "가-힣("  # type: ignore[misc]
    app.connect("doctree-read", check)
