"""Stopping cleanly when asked to."""

import signal
import threading
from collections.abc import Callable


def on_shutdown(stop: Callable[[], None]) -> None:
    """Call `stop` on SIGTERM or Ctrl-C. Only the main thread can ask for that."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop())
