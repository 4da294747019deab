"""Has numba optimise a ruleset once, as a whole.

Left alone, it optimises each rule, and makes machine code for it, together with all the rules beneath it: so
the innermost are done a dozen times over. What is overridden here is private to numba, which is why
pyproject.toml gives numba an upper bound. To raise it, run the tests that compare compiled and plain battles.
"""

import copy
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from game.table.compiler.compiling import RULES
from game.table.compiler.lending import door

_kept: list[Any] = []
_registered: set[Callable[..., Any]] = set()


class _Part(JITCodeLibrary):
    """A rule's code, which is only ever linked into another's."""

    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to write the Python environment, which no rule reads."""
        codegen = copy.copy(self._codegen)
        codegen.set_env = lambda *_: None
        return codegen

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # Once the optimiser knows that nothing outside calls a rule, it can inline it and drop unused arguments.
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvmlite.binding.Linkage.linkonce_odr:
                function.linkage = "internal"
        # The rules' loops are short, so unrolling or vectorising them only adds code.
        tuning = llvmlite.binding.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization = tuning.loop_unrolling = False
        builder = llvmlite.binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _PartCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _WholeCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def compile_entry(entry: Callable[..., None], specimen: tuple[Any, ...], folder: Path | None) -> Callable[..., None]:
    """Compile an entry point for arguments like these, or load it from the cache in `folder`."""
    for function in {*RULES, entry} - _registered:
        register_jitable(error_model="numpy", no_cfunc_wrapper=True, pipeline_class=_PartCompiler)(function)
        _registered.add(function)
    try:
        return _compile(entry, specimen, folder)
    except (OSError, EOFError, pickle.UnpicklingError):
        if folder is None:
            raise
        # The cache is torn, or the disk is full. Neither is a reason not to fight.
        shutil.rmtree(folder, ignore_errors=True)
        return _compile(entry, specimen, None)


def _compile(entry: Callable[..., None], specimen: tuple[Any, ...], folder: Path | None) -> Callable[..., None]:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        jit = numba.njit(cache=bool(folder), nogil=True, error_model="numpy", pipeline_class=_WholeCompiler)
        dispatcher = jit(door(entry))
    finally:
        numba.config.CACHE_DIR = usual
    _kept.append(dispatcher)
    # The compiled function itself: asking the dispatcher for it would cost each call a look at fifty arrays' types.
    compiled: Callable[..., None] = dispatcher.compile(tuple(map(numba.typeof, specimen)))
    return compiled
