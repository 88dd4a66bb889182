"""The folders of components/ are layers, and no module imports itself by way of others."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Lowest first. A module may import from its own layer and from those before it.
LAYERS = [
    "config",
    "sources",
    "wording",
    "content",
    "compute.jobs",
    "compute",
    "view",
    "figures",
    "ui",
    "standalone",
    "pages.common",
    "pages.explore",
    "pages.geometry",
    "pages.tradeoff",
    "pages.thermodynamics",
    "pages.lessons",
    "pages.export",
    "pages.behaviour",
    "pages",
    "server",
    "cli",
]


def imports(folder):
    """What each module imports from the folder, inside functions too."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / folder).rglob("*.py")
    }
    found = {name: set() for name in paths}
    for name, path in paths.items():
        package = ".".join(path.parent.relative_to(ROOT).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                members = {f"{source}.{alias.name}" for alias in node.names}
                found[name] |= {member if member in paths else source for member in members}
    return {name: used & paths.keys() for name, used in found.items()}


def rank(module):
    within = [layer for layer in LAYERS if f"{module}.".startswith(f"components.{layer}.")]
    assert within, f"give {module} a place in LAYERS"
    return LAYERS.index(max(within, key=len))


def test_no_module_imports_from_a_higher_layer():
    edges = [(name, other) for name, used in imports("components").items() for other in used]
    assert ("components.view.state", "components.compute") in edges
    assert [(name, other) for name, other in edges if rank(other) > rank(name)] == []


def test_there_is_no_import_circle():
    TopologicalSorter(imports("components")).prepare()  # raises CycleError, naming the circle
