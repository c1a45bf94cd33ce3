"""What we need of Numba beyond its public interface. After an upgrade, the failures here name what has gone.

It reads our source and imports none of it, so it still runs when our own imports fail.
"""

import ast
import pkgutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INTERNALS = ROOT / "sim" / "jit" / "internals"
LINKS = [ROOT / "evobalance" / name for name in ("sim", "strategies", "reports")]
SOURCES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for folder in ("evobalance", "sim", "strategies", "reports")
    for path in (ROOT / folder).rglob("*.py")
    if not any(path.is_relative_to(link) for link in LINKS)
}
PRIVATE = ("numba.core", "numba.cpython")
# Objects that Numba hands to our code, by the name that we always give them.
HANDED = {"context": "numba.core.cpu.CPUContext", "convention": "numba.core.callconv.CPUCallConv"}
SET_ON_THE_OBJECT = {"codegen", "enable_boundscheck"}
# Methods that we override, which would otherwise go unused without a word, and others that we call on an object.
HOOKS = [
    "numba.core.codegen.JITCodeLibrary._optimize_functions",
    "numba.core.codegen.JITCodeLibrary._optimize_final_module",
    "numba.core.codegen.JITCodeLibrary.finalize",
    "numba.core.codegen.JITCodeLibrary.get_pointer_to_function",
    "numba.core.codegen.JITCPUCodegen.magic_tuple",
    "numba.core.lowering.Lower.lower_getitem",
    "numba.core.lowering.Lower.lower_setitem",
    "numba.core.typed_passes.BaseNativeLowering.lowering_class",
    "numba.core.compiler.CompilerBase.define_pipelines",
    "numba.core.compiler.CompileResult._reduce",
    "numba.core.caching.NullCache.load_overload",
    "numba.core.caching.NullCache.save_overload",
    "numba.core.dispatcher.Dispatcher.get_call_template",
]


def imports_of(tree):
    """Each imported name, with all that it stands for."""
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom | ast.Import):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    return found


def names_relied_on():
    offered = imports_of(SOURCES[INTERNALS / "__init__.py"])
    offered = {f"evobalance.sim.jit.internals.{name}": origin for name, origin in offered.items()}
    found = set(HOOKS)
    for tree in SOURCES.values():
        origins = {name: offered.get(origin, origin) for name, origin in imports_of(tree).items()}
        if private := {name: origin for name, origin in origins.items() if origin.startswith(PRIVATE)}:
            found |= set(private.values())
            for node in ast.walk(tree):
                base = isinstance(node, ast.Attribute) and getattr(node.value, "id", None)
                if base in private | HANDED and node.attr not in SET_ON_THE_OBJECT:
                    found.add(f"{(private | HANDED)[base]}.{node.attr}")
    return sorted(found)


def is_there(name):
    try:
        pkgutil.resolve_name(name)
    except (AttributeError, ImportError):
        return False
    return True


def test_numba_still_has_all_that_we_rely_on():
    names = names_relied_on()
    assert {"numba.core.cgutils.if_unlikely", "numba.core.cpu.CPUContext.make_array"} < set(names)
    assert [name for name in [*names, "numba.core.cgutils.gone"] if not is_there(name)] == ["numba.core.cgutils.gone"]


def test_numba_still_takes_the_cache_that_we_give_a_dispatcher():
    import numba

    assert isinstance(numba.njit(lambda: 0)._cache, pkgutil.resolve_name("numba.core.caching.NullCache"))


@pytest.mark.parametrize("folder", ["evobalance", "sim", "strategies", "reports"])
def test_only_the_internals_import_them(folder):
    outside = [path for path in SOURCES if path.is_relative_to(ROOT / folder) and not path.is_relative_to(INTERNALS)]
    assert outside
    assert [
        path for path in outside if any(name.startswith(PRIVATE) for name in imports_of(SOURCES[path]).values())
    ] == []
