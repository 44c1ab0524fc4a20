"""Every name of numba's that lies outside its public interface. Check this file when numba is upgraded."""

import pickle
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.serialize import dumps
from numba.core.typing.templates import AbstractTemplate

Types = tuple[Any, ...]  # numba's types of a call's arguments.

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


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that only other compiled code calls. It is optimised and assembled once, inside the entry that uses it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(_Part):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"  # So that what is inlined everywhere can be dropped.
        # A well is too narrow for vectorised loops to pay.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)

    _finalize_final_module = JITCodeLibrary._finalize_final_module


def _compile(function: Callable[..., Any], arguments: Types, library: Any, **options: bool) -> Any:
    # Kernels never allocate, so they can do without reference counts, which cost more than a drop.
    common = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    flags = cpu_target.options.parse_as_flags(Flags(), common | options)
    flags.no_compile = library is _Part
    code = library(cpu_target.target_context.codegen(), function.__name__)
    code.enable_object_caching()
    contexts = cpu_target.typing_context, cpu_target.target_context
    return compile_extra(*contexts, function, arguments, None, flags, {}, library=code)


def callee(function: Callable[..., Any], **options: bool) -> Any:
    """What compiled code calls in place of `function`. Python cannot call it."""

    @cache
    def signature(arguments: Types) -> Any:
        compiled = _compile(function, arguments, _Part, no_cpython_wrapper=True, **options)
        cpu_target.target_context.insert_user_function(function, compiled.fndesc, [compiled.library])
        return compiled.signature

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, arguments: Types, named: Any) -> Any:
            # Without `unliteral`, a function would be compiled anew for each constant that is passed to it.
            return signature(tuple(map(types.unliteral, arguments)), **named)

    return SimpleNamespace(_numba_type_=types.Function(Call))


def machine_code(function: Callable[..., Any], arguments: Types) -> bytes:
    return bytes(dumps(_compile(function, arguments, _Whole, nogil=True)._reduce()))


def processor() -> str:
    return repr(cpu_target.target_context.codegen().magic_tuple())


class Entry(CPUDispatcher):  # type: ignore[misc]
    """What Python calls in place of `function`. It asks `obtain` for the machine code for each new set of types."""

    def __init__(self, function: Callable[..., Any], obtain: Callable[[Types], bytes]) -> None:
        super().__init__(function, targetoptions={"nopython": True})
        self._obtain = obtain

    def compile(self, arguments: Types) -> Any:
        with global_compiler_lock:
            if arguments not in self.overloads:
                self.targetctx.refresh()
                self.add_overload(CompileResult._rebuild(self.targetctx, *pickle.loads(self._obtain(arguments))))
            return self.overloads[arguments].entry_point
