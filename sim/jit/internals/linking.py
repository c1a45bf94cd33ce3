"""Whole-program compiling.

Numba optimises every function and turns it into machine code, and again inside each of its callers. Here a
kernel that another calls stays a fragment of LLVM code, and only the one that Python calls is optimised,
once, with all its fragments. That compiles several times faster, and lets LLVM see every call.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils, codegen, compiler, config, lowering, registry, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import register_pass

from evobalance.sim.jit.internals.cache import KernelCache

# Numba spells a type out for each overload that it passes over, and that of a game is many pages long.
types.Record.__repr__ = cache(types.Record.__repr__)


class _Fragment(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """All is left to the program, which links each fragment once."""
        self._finalized = True


def libraries_behind(fragment: Any) -> list[Any]:
    """Its own and all that it calls, callers first. LLVM's linker drops a function that nothing calls yet."""
    found: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in found:
            for callee in library._linking_libraries if isinstance(library, _Fragment) else ():
                visit(callee)
            found[library] = None

    visit(fragment.library)
    return list(reversed(found))


class _Program(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        self._run_passes()

    def _run_passes(self) -> None:
        options = llvm.create_pipeline_tuning_options(speed_level=config.OPT)
        options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False  # our loops are short
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _Step(_Program):
    """A program that Python calls for each move. The call costs more than the work, and optimising more than both."""

    def _run_passes(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and b"alwaysinline" not in b" ".join(function.attributes):
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_binop(self, kind: Any, expression: Any, operation: Any) -> Any:
        """Numba would make a loop of `number in (A, B)`."""
        items, wanted = self.typeof(expression.lhs.name), self.typeof(expression.rhs.name)
        is_search = operation is operator.contains and isinstance(items, types.BaseTuple)
        if not (is_search and all(isinstance(one, types.Integer) for one in (wanted, *items))):
            return super().lower_binop(kind, expression, operation)
        builder, found = self.builder, cgutils.false_bit
        number = self.context.cast(builder, self.loadvar(expression.rhs.name), wanted, types.int64)
        for item, value in zip(items, cgutils.unpack_tuple(builder, self.loadvar(expression.lhs.name)), strict=True):
            is_it = builder.icmp_signed("==", number, self.context.cast(builder, value, item, types.int64))
            found = builder.or_(found, is_it)
        return self.context.cast(builder, found, types.boolean, kind)

    def lower_getitem(self, kind: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(kind, expression, array, index, self._unsigned(signature, index))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, self._unsigned(signature, index))

    def _unsigned(self, signature: Any, index: Any) -> Any:
        """Kernels never index from the end, so no index is tested for a minus sign. A bounds check refuses one."""
        array, kind, *rest = signature.args
        is_plain = isinstance(array, types.Array) and kind == types.intp == self.typeof(index.name)
        return signature.replace(args=(array, types.uintp, *rest)) if is_plain else signature


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "evobalance_lowering"
    lowering_class = _Lower


# For closures, `with`, array expressions and the like, which no kernel has. Each would walk every function.
_NEEDLESS = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.DeadBranchPrune,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
)


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, about)
            for step, about in pipeline.passes
            if step not in _NEEDLESS
        ]
        pipeline.finalize()
        return [pipeline]


class _ProgramCompiler(_Compiler):
    library_class = _Program

    def __init__(self, typing_context: Any, target_context: Any, library: Any, *rest: Any) -> None:
        library = self.library_class(target_context.codegen(), "program")
        library.enable_object_caching()
        super().__init__(typing_context, target_context, library, *rest)


class _StepCompiler(_ProgramCompiler):
    library_class = _Step


def compile_fragment(function: Callable[..., Any], arguments: Any, returns: Any, attributes: tuple[str, ...]) -> Any:
    target = registry.cpu_target
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    flags.forceinline = "alwaysinline" in attributes
    library = _Fragment(target.target_context.codegen(), function.__qualname__)
    fragment = compiler.compile_extra(
        target.typing_context,
        target.target_context,
        function,
        arguments,
        returns,
        flags,
        {},
        library=library,
        pipeline_class=_Compiler,
    )
    for attribute in attributes:
        library.get_function(fragment.fndesc.llvm_func_name).add_function_attribute(attribute)
    return fragment


def program(function: Callable[..., Any], is_shared: bool) -> Any:
    """The dispatcher of a kernel that Python calls."""
    options = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    is_step = not is_shared and function.__module__.startswith(
        ("evobalance.sim.", "evobalance.strategies.network.judging")
    )
    dispatcher = numba.njit(pipeline_class=_StepCompiler if is_step else _ProgramCompiler, **options)(function)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def address_of(result: Any) -> int:
    """Where a compiled function's machine code starts."""
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


class LateLink:
    """Calls a program that need not be compiled yet. A named slot holds its address, which the first call asks for."""

    def __init__(self, name: str, find_address: Callable[[], int]) -> None:
        self._name, self._find_address = name, find_address
        self._slots = (ctypes.c_int64 * 2)(0, id(self))
        llvm.add_symbol(name, ctypes.addressof(self._slots))

    def __call__(self) -> None:
        self._slots[0] = self._find_address()

    def call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, convention, module = ir.IntType(64), context.call_conv, builder.module
        slots = module.globals.get(self._name) or ir.GlobalVariable(module, ir.ArrayType(word, 2), self._name)
        address, link = (cgutils.gep_inbounds(builder, slots, 0, place) for place in range(2))
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(address))):
            call_object(context, builder, builder.load(link), [])
        kind = convention.get_function_type(signature.return_type, signature.args)
        function = builder.inttoptr(builder.load(address), kind.as_pointer())
        status, result = convention.call_function(builder, function, signature.return_type, signature.args, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result


def call_object(context: Any, builder: Any, address: Any, numbers: list[Any]) -> None:
    """Code that calls the Python object with this `id`, and passes on what it raises."""
    python = context.get_python_api(builder)
    lock = python.gil_ensure()
    arguments = [python.long_from_longlong(number) for number in numbers]
    result = python.call_function_objargs(builder.inttoptr(address, python.pyobj), arguments)
    for made in (*arguments, result):
        python.decref(made)
    python.gil_release(lock)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
        context.call_conv.return_exc(builder)
