"""The code's shape."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

from helpers import ROOT

PACKAGE = ROOT / "stopsql"


def test_packages_import_one_way():
    imports = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for module, names in re.findall(r"(?m)^ *from stopsql(?:\.(\w+)\S*)? import (.*)", path.read_text()):
            imports[own] |= {module} if module else set(re.findall(r"\w+", names))
        imports[own].discard(own)
    assert {"store", "text"} <= imports["loading"]
    TopologicalSorter(imports).prepare()  # raises, and names the cycle
