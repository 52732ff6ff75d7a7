"""Running a call of the library, so that it can be watched and interrupted."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from . import _native
from ._options import Source, path_of

T = TypeVar("T")


def input_of(source: Source) -> tuple[bytes, bytes | None]:
    """A path, or a name and the content. Bytes are never taken for a path, which untrusted content could spell."""
    if isinstance(source, (str, os.PathLike)):
        return path_of(source), None
    if isinstance(source, (bytes, bytearray, memoryview)):
        return b"<bytes>", bytes(source)
    content = source.read() if hasattr(source, "read") else None
    if not isinstance(content, bytes):
        raise TypeError(f"expected a path, bytes or a file that is open in binary mode, not {type(source).__name__}")
    return b"<stream>", content


def run_here(
    work: Callable[[_native.Call], T], options: dict[str, Any], inputs: _native.FilesRead | None = None
) -> T:
    """For work that is over at once."""
    return work(_native.Call(options, inputs or _native.FilesRead(), None))


def run(
    work: Callable[[_native.Call], T],
    options: dict[str, Any],
    inputs: _native.FilesRead | None = None,
    *,
    writes: bool = False,
) -> T:
    """Gives what `work` returns. It runs on a thread of its own, as only Python's code can be interrupted.

    This thread calls the option `progress`, while the work waits. An exception here stops the work, and is raised at
    once, or with `writes` when the work has ended. The call replaces none of the `inputs`, and adds its own to them.
    """
    progress = options.get("progress")
    if not progress and threading.current_thread() is not threading.main_thread():
        return run_here(work, options, inputs)
    reports: SimpleQueue[tuple[str, float] | None] = SimpleQueue()
    answers: SimpleQueue[bool] = SimpleQueue()
    outcome: Future[T] = Future()

    def report(stage: str, done: float) -> None:
        reports.put((stage, done))
        if not answers.get():
            answers.put(False)  # Nobody listens any more.

    def work_to_the_end() -> None:
        try:
            outcome.set_result(work(call))
        except BaseException as failure:
            outcome.set_exception(failure)
        reports.put(None)

    call = _native.Call(options, inputs or _native.FilesRead(), report if progress else None)
    worker = threading.Thread(target=work_to_the_end, name="daekit", daemon=False)
    try:
        try:
            worker.start()
        except RuntimeError:  # The interpreter is ending, or has all the threads that it may.
            return run_here(work, options, inputs)
        while progress_made := next_of(reports):
            if progress:
                progress(*progress_made)
            answers.put(True)
    except BaseException:
        call.stop()
        answers.put(False)
        if writes and worker.is_alive():
            worker.join()
        raise
    worker.join()
    return outcome.result()


def next_of(queue: SimpleQueue[T]) -> T:
    """A signal may go to another thread, and is then handled only when this one wakes."""
    while True:
        try:
            return queue.get(timeout=0.05)
        except Empty:
            pass
