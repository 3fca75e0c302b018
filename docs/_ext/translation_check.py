"""Decide which prose needs translating, and warn wherever Korean falls short."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.i18n import Locale
from sphinx.util import logging
from sphinx.util.nodes import extract_messages

from kernel_atlas.i18n import read_translations
from kernel_atlas.site.translations import fault, needs_translation

logger = logging.getLogger(__name__)


class BeforeTranslation(SphinxTransform):
    default_priority = Locale.default_priority - 1

    def apply(self, **kwargs: Any) -> None:
        messages = list(self._messages())
        docname = self.env.docname
        if self.config.message_dir:
            path = Path(self.config.message_dir, f"{docname}.json")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps([english for _, english in messages]))
        if self.config.language == "en":
            return
        name = f"locale/{self.config.language}/LC_MESSAGES/{docname}.po"
        path = self.env.srcdir / name
        translations = read_translations(path) if path.exists() else {}
        expected = []
        for node, english in messages:
            if problem := fault(english, translations.get(english)):
                logger.warning("docs/%s: %s", name, problem, location=node)
            elif translations[english] != english:
                expected.append((node, english))
        self.env.current_document["to_translate"] = expected

    def _messages(self) -> Iterator[tuple[nodes.Element, str]]:
        for node, english in list(extract_messages(self.document)):
            if not isinstance(node, nodes.math_block) and needs_translation(english):
                yield node, english


class AfterTranslation(SphinxTransform):
    """Sphinx keeps the English, silently, if a translation parses as something else."""

    default_priority = Locale.default_priority + 1

    def apply(self, **kwargs: Any) -> None:
        for node, english in self.env.current_document.get("to_translate") or ():
            if isinstance(node, addnodes.translatable | nodes.image):
                continue
            if not node.get("translated"):
                logger.warning(
                    "Sphinx dropped the translation of %r: does it start like a list?",
                    english,
                    location=node,
                )


def setup(app: Sphinx) -> None:
    app.add_config_value("message_dir", "", "")
    app.add_transform(BeforeTranslation)
    app.add_transform(AfterTranslation)
