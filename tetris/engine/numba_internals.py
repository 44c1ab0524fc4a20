"""Every name of numba's that lies outside its public interface. Check this file when numba is upgraded."""

import operator
import pickle
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin

Types = tuple[Any, ...]  # numba's types of a call's arguments.

# These search for what kernels do not use: closures, `with` blocks, whole-array arithmetic and numba's own inlining.
_NEEDLESS_PASSES = (
    "inline_closure_likes", "inline_inlinables", "inline_overloads", "nopython_rewrites", "with_lifting",
)  # fmt: skip

declare_function = cgutils.get_or_insert_function


def stack_array(context: Any, builder: Any, array_type: Any, length: Any, room: int, refusal: str) -> Any:
    with builder.if_then(builder.icmp_unsigned(">", length, length.type(room)), likely=False):
        context.call_conv.return_user_exc(builder, ValueError, (refusal,))
    array = context.make_array(array_type)(context, builder)
    memory = cgutils.alloca_once(builder, context.get_data_type(array_type.dtype), size=room)
    step = length.type(array_type.dtype.bitwidth // 8)
    context.populate_array(array, data=memory, shape=[length], strides=[step], itemsize=step, meminfo=None)
    return array._getvalue()


def address_of_items(context: Any, builder: Any, array_type: Any, value: Any, start: Any, count: int) -> Any:
    array = context.make_array(array_type)(context, builder, value)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(count - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.gep(array.data, [start])


def _extreme(beats: Callable[[Any, Any], Any]) -> Any:
    """`min` or `max` of some numbers. numba's own run the whole compiler again for each mix of types."""

    class Extreme(AbstractTemplate):  # type: ignore[misc]
        key = object()

        def generic(self, arguments: Types, named: Any) -> Any:
            kind = self.context.unify_types(*map(types.unliteral, arguments))
            return kind(*[kind] * len(arguments)) if isinstance(kind, types.Number) and not named else None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        best, *others = values
        for other in others:
            better = context.get_function(beats, types.boolean(*signature.args[:2]))(builder, (other, best))
            best = builder.select(better, other, best)
        return best

    lower_builtin(Extreme.key, types.VarArg(types.Number))(emit)
    return SimpleNamespace(_numba_type_=types.Function(Extreme))


BUILT_INS = {"min": _extreme(operator.lt), "max": _extreme(operator.gt)}


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that is neither optimised nor assembled on its own, but only inside each whole that uses it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    for called in library._linking_libraries if isinstance(library, _Part) else ():
        if called not in found:
            _callees_first(called, found)[called] = None
    return found


class _Whole(_Part):
    """A function with its parts linked in. It calls other wholes by name."""

    def finalize(self) -> None:
        called = _callees_first(self, {})
        self.needs = {block: None for library in called for block in getattr(library, "blocks", ())}
        # The linker takes only what is already called, so callers go first.
        self._linking_libraries = [library for library in reversed(called) if not hasattr(library, "blocks")]
        JITCodeLibrary.finalize(self)

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"  # So that what is inlined everywhere can be dropped.
        # A well is too narrow for vectorised loops to pay.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)


class _LeanCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _NEEDLESS_PASSES]
        return [pipeline]


def _compile(function: Callable[..., Any], arguments: Types, library: Any, **options: bool) -> Any:
    # Kernels never allocate, so they can do without reference counts, which cost more than a drop.
    common = {"nopython": True, "nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    flags = cpu_target.options.parse_as_flags(Flags(), common | options)
    flags.no_compile = library is _Part
    code = library(cpu_target.target_context.codegen(), function.__name__)
    code.enable_object_caching()
    contexts = cpu_target.typing_context, cpu_target.target_context
    return compile_extra(*contexts, function, arguments, None, flags, {}, library=code, pipeline_class=_LeanCompiler)


def compile_part(function: Callable[..., Any], arguments: Types, **options: bool) -> Any:
    return _compile(function, arguments, _Part, no_cpython_wrapper=True, **options)


def compile_whole(function: Callable[..., Any], arguments: Types, symbol: str, for_python: bool) -> bytes:
    """Its machine code, after that of the wholes that it calls, so that it needs nothing else to run."""
    function.__qualname__ = symbol  # numba's own symbols are unique only within the process that made them.
    compiled = _compile(function, arguments, _Whole, no_cpython_wrapper=not for_python)
    return pickle.dumps([*compiled.library.needs, dumps(compiled._reduce())])


def load_whole(machine_code: bytes) -> Any:
    blocks = pickle.loads(machine_code)
    *_, compiled = map(_load_block, blocks)
    compiled.library.blocks = blocks
    return compiled


@cache
def _load_block(block: bytes) -> Any:
    rtsys.initialize(cpu_target.target_context)  # numba's own loader would import the whole compiler here.
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(block))


def processor() -> str:
    return repr(cpu_target.target_context.codegen().magic_tuple())


def callee(obtain: Callable[[Types], Any]) -> Any:
    """What compiled code calls. It asks `obtain` for a part or a loaded whole, for each new set of types."""

    @cache
    def signature(arguments: Types) -> Any:
        compiled = obtain(arguments)
        cpu_target.target_context.insert_user_function(Call.key, compiled.fndesc, [compiled.library])
        return compiled.signature

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = object()

        def generic(self, arguments: Types, named: Any) -> Any:
            # Without `unliteral`, a function would be compiled anew for each constant that is passed to it.
            return signature(tuple(map(types.unliteral, arguments)), **named)

    return SimpleNamespace(_numba_type_=types.Function(Call))


class PythonEntry(CPUDispatcher):  # type: ignore[misc]
    """What Python calls in place of `function`. It asks `obtain` for a loaded whole, for each new set of types."""

    def __init__(self, function: Callable[..., Any], obtain: Callable[[Types], Any]) -> None:
        super().__init__(function, targetoptions={"nopython": True})
        self._obtain = obtain

    def compile(self, arguments: Types) -> Any:
        with global_compiler_lock:
            if arguments not in self.overloads:
                self.add_overload(self._obtain(arguments))
            return self.overloads[arguments].entry_point
