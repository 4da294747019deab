"""An error in a worker, on its way to the process that gave the work."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

Output = TypeVar("Output")


class InWorker(Exception):
    """Holds the worker's traceback, as the cause of the error that is raised again."""


class Failure:
    """It is returned rather than raised, so that no error of a player's is taken for one of the executor's."""

    def __init__(self, error: Exception) -> None:
        self._traceback = "".join(traceback.format_exception(error))
        self._packed = _packed(error)

    def reraise(self) -> NoReturn:
        import cloudpickle

        raise cloudpickle.loads(self._packed) from InWorker(f"\n{self._traceback}")


def guarded(task: Callable[[range], Output], numbers: range) -> Output | Failure:
    try:
        return task(numbers)
    except Exception as error:
        return Failure(error)


class _Parts:
    """Unpickles as the error. Pickle itself would call the class with `args`, which few `__init__`s expect."""

    def __init__(self, *parts: object) -> None:
        self._parts = parts

    def __reduce__(self) -> tuple[Any, ...]:
        return _assembled, self._parts


def _assembled(kind: type[Exception], args: tuple[object, ...], attributes: dict[str, object]) -> Exception:
    error = kind.__new__(kind)
    error.args = args
    vars(error).update(attributes)
    return error


def _packed(error: Exception) -> bytes:
    """As much of the error as survives the journey with its message unchanged."""
    import cloudpickle

    kind, notes = type(error), {"__notes__": getattr(error, "__notes__", [])}
    for form in (error, _Parts(kind, error.args, vars(error)), _Parts(kind, (str(error),), notes)):
        with suppress(Exception):
            packed: bytes = cloudpickle.dumps(form)
            if str(cloudpickle.loads(packed)) == str(error):
                return packed
    return bytes(cloudpickle.dumps(_Parts(RuntimeError, (f"{kind.__name__}: {error}",), notes)))
