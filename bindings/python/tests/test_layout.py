"""The compiled part's modules import each other in one direction only."""

import graphlib
import re
from pathlib import Path


def test_no_module_imports_itself_by_way_of_others():
    sources = {
        path.stem: path.read_text() for path in (Path(__file__).parents[1] / "src").glob("*.rs")
    }
    imports = {
        name: set(re.findall(r"\w+", " ".join(re.findall(r"use crate::([^;]*);", text))))
        & sources.keys() - {name}
        for name, text in sources.items()
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("objects") < order.index("errors") < order.index("results")
