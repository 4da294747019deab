"""Has numba optimise a ruleset once, as a whole.

Left alone, it optimises each rule, and makes machine code for it, together with all the rules beneath it: so
the innermost are done a dozen times over. What is overridden here is private to numba, which is why
pyproject.toml gives numba an upper bound. To raise it, run the tests that compare compiled and plain battles.
"""

import copy
import gc
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.extending import register_jitable

from game.table.compiler.compiling import RULES
from game.table.compiler.lending import door

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
_kept: list[Any] = []
_registered: set[Callable[..., Any]] = set()


class _Part(JITCodeLibrary):
    """A rule's code as it is written, which is only ever linked into the whole."""

    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to write the Python environment, which no rule reads."""
        codegen = copy.copy(self._codegen)
        codegen.set_env = lambda *_: None
        return codegen

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        libraries: dict[Any, None] = {}
        waiting = list(self._linking_libraries)
        while waiting:
            if (library := waiting.pop()) not in libraries and isinstance(library, _Part):
                waiting += library._linking_libraries
            libraries[library] = None
        parts = [library._final_module.clone() for library in libraries if isinstance(library, _Part)]
        # A link takes time by the size of what it adds to, so they are joined in pairs.
        while len(parts) > 1:
            parts[0].link_in(parts.pop(1))
            parts.append(parts.pop(0))
        self._entries = {function.name for function in self._final_module.functions if not function.is_declaration}
        self._final_module.link_in(parts[0])
        self._linking_libraries = [library for library in libraries if not isinstance(library, _Part)]
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Once the optimiser knows that nothing outside calls a rule, it can inline it and drop unused arguments.
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._entries:
                function.linkage = "internal"
        # The rules' loops are short, so unrolling or vectorising them only adds code.
        tuning = llvmlite.binding.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization = tuning.loop_unrolling = False
        builder = llvmlite.binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _PartCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        """A rule has no closures, whole arrays or counted references, which are what numba's other passes are for."""
        passes = PassManager("rule")
        for each in _PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]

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
    # The collector would spend a tenth of the time searching what numba has built so far.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        return _compile(entry, specimen, folder)
    except (OSError, EOFError, pickle.UnpicklingError):
        if folder is None:
            raise
        # The cache is torn, or the disk is full. Neither is a reason not to fight.
        shutil.rmtree(folder, ignore_errors=True)
        return _compile(entry, specimen, None)
    finally:
        gc.set_threshold(*thresholds)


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
