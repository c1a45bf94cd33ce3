"""Whole-program compiling.

Numba optimises every function and turns it into machine code, and again inside each of its callers. Here a
kernel that another calls stays a fragment of LLVM code, and only the one that Python calls is optimised,
once, with all its fragments. That compiles several times faster, and lets LLVM see every call.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler, registry


class _Fragment(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """Left to the program that links this fragment."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Program(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class ProgramCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing_context: Any, target_context: Any, library: Any, *rest: Any) -> None:
        library = _Program(target_context.codegen(), "program")
        library.enable_object_caching()
        super().__init__(typing_context, target_context, library, *rest)


def compile_fragment(function: Callable[..., Any], arguments: Any, returns: Any, inline: bool) -> Any:
    target = registry.cpu_target
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    flags.forceinline = inline
    library = _Fragment(target.target_context.codegen(), function.__qualname__)
    return compiler.compile_extra(
        target.typing_context, target.target_context, function, arguments, returns, flags, {}, library=library
    )
