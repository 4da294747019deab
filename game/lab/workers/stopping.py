"""Making a request to end, or a closed terminal, stop a study as Ctrl-C does."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [signal.Signals[name] for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if name in signal.Signals.__members__]


@contextmanager
def signals_as_ctrl_c(told: Callable[[str], None]) -> Iterator[None]:
    """`told` is given the signal's name. One that the program handles or ignores is left to it."""
    # Only the main thread may set a handler, or ever runs one.
    main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _SIGNALS if main and signal.getsignal(number) == signal.SIG_DFL]
    stopped = False

    def stop(number: int, _: object) -> None:
        nonlocal stopped
        # `timeout` and a closing terminal each send two, and the second must not stop the writing of the results.
        if not stopped:
            stopped = True
            told(signal.Signals(number).name)
            raise KeyboardInterrupt

    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
