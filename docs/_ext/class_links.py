"""The ``sklearn`` role: link a Gaussian-process class to scikit-learn's reference."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

_REFERENCE = (
    "https://scikit-learn.org/stable/modules/generated/sklearn.gaussian_process"
)


class ClassLink(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        module = "" if self.text.startswith("GaussianProcess") else ".kernels"
        address = f"{_REFERENCE}{module}.{self.text}.html"
        name = nodes.literal(self.text, self.text)
        return [nodes.reference("", "", name, refuri=address)], []


def setup(app: Sphinx) -> None:
    app.add_role("sklearn", ClassLink())
