"""All that we take from Numba beyond its public interface. No module outside this folder imports those names itself.

A new Numba may change any of them, which is why pyproject.toml holds it to one minor version.
tests/project/test_numba_internals.py says which have gone.
"""

from numba.core import cgutils, event, registry, types
from numba.core import ir as numba_ir
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import RefType, iternext_impl, lower_getattr_generic
from numba.core.inline_closurecall import length_of_iterator
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, ConcreteTemplate, infer_global
from numba.cpython.unicode import _get_code_point as get_code_point

__all__ = [
    "AbstractTemplate",
    "AttributeTemplate",
    "ConcreteTemplate",
    "RefType",
    "cgutils",
    "event",
    "get_code_point",
    "global_compiler_lock",
    "infer_global",
    "iternext_impl",
    "length_of_iterator",
    "lower_getattr_generic",
    "numba_ir",
    "registry",
    "types",
]
