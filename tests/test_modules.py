from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import game


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # A circle raises CycleError, which names its modules.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_no_folder_is_crowded():
    modules = Counter(path.parent for path in Path(game.__file__).parent.rglob("[!_]*.py"))
    assert {folder: count for folder, count in modules.items() if count > 20} == {}
