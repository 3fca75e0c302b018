"""Write a page as a Jupyter notebook, from its translated document tree."""

import ast
import json
from collections.abc import Iterator
from textwrap import indent
from typing import Any

from docutils import nodes


def notebook(doctree: nodes.document, language: str, setup_note: str) -> str:
    """Return the notebook's JSON."""
    title, *rest = _cells(doctree, depth=0)
    setup = f'import kernel_atlas\n\nkernel_atlas.set_language("{language}")'
    cells: list[dict[str, Any]] = []
    for kind, source in [title, ("markdown", setup_note), ("code", setup), *rest]:
        if cells and kind == cells[-1]["cell_type"] == "markdown":
            cells[-1]["source"] += f"\n\n{source}"
            continue
        name = f"cell-{len(cells)}"
        cells.append({"cell_type": kind, "id": name, "metadata": {}, "source": source})
        if kind == "code":
            cells[-1] |= {"execution_count": None, "outputs": []}
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    document = {"cells": cells, "metadata": {"kernelspec": kernel}}
    version = {"nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document | version, ensure_ascii=False, indent=1)


def _cells(parent: nodes.Element, depth: int) -> Iterator[tuple[str, str]]:
    for node in parent.children:
        match node:
            case nodes.section() if "web-only" not in node["classes"]:
                yield from _cells(node, depth + 1)
            case nodes.title():
                yield "markdown", f"{'#' * depth} {_children(node)}"
            # Sphinx-Gallery marks the script's own code with a capital P.
            case nodes.literal_block() if node.get("language") == "Python":
                code = node.astext().strip()
                statements = ast.parse(code).body
                # Without the semicolon, Jupyter would show a returned figure twice.
                quiet = statements and isinstance(statements[-1], ast.Expr)
                yield "code", f"{code};" if quiet else code
            case _ if text := _markdown(node).strip():
                yield "markdown", text


def _markdown(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return node.astext().replace("\n", " ")
        case nodes.Element() if {"web-only", "sphx-glr-script-out"} & {
            *node["classes"]
        }:
            return ""
        case nodes.raw() | nodes.comment() | nodes.image():
            return ""
        case nodes.literal():
            return f"`{node.astext()}`"
        case nodes.math():
            return f"${node.astext()}$"
        case nodes.math_block():
            return f"$$\n{node.astext().strip()}\n$$\n\n"
        case nodes.literal_block() | nodes.doctest_block():
            return f"```python\n{node.astext()}\n```\n\n"
        # Tags, because Markdown's asterisks fail before a Korean particle.
        case nodes.strong():
            return f"<b>{_children(node)}</b>"
        case nodes.emphasis():
            return f"<i>{_children(node)}</i>"
        case nodes.reference() if "://" in node.get("refuri", ""):
            return f"[{_children(node)}]({node['refuri']})"
        case nodes.list_item():
            return f"- {indent(_children(node).strip(), '  ').lstrip()}\n"
        case nodes.table():
            header, *rows = [
                [_children(entry).strip() for entry in row.findall(nodes.entry)]
                for row in node.findall(nodes.row)
            ]
            lines = [header, ["---"] * len(header), *rows]
            return "".join(f"| {' | '.join(line)} |\n" for line in lines)
        case nodes.paragraph() | nodes.term() | nodes.title():
            return f"{_children(node)}\n\n"
    return _children(node)


def _children(node: nodes.Node) -> str:
    return "".join(map(_markdown, node.children))
