"""Running a call of the library, so that it can be watched and interrupted."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from . import _native
from ._options import Progress, Source, path_of

T = TypeVar("T")
Input = tuple[bytes, bytes | None]


def input_of(source: Source) -> Input:
    """A path, or a name and the content. Bytes are never taken for a path, which untrusted content could spell."""
    if isinstance(source, (str, os.PathLike)):
        return path_of(source), None
    if isinstance(source, (bytes, bytearray, memoryview)):
        return b"<bytes>", bytes(source)
    content = source.read() if hasattr(source, "read") else None
    if not isinstance(content, bytes):
        raise TypeError(f"expected a path, bytes or a file that is open in binary mode, not {type(source).__name__}")
    return b"<stream>", content


def is_small(given: Input) -> bool:
    """Whether it is COLLADA that takes only milliseconds to read, unless it instances or refers to much more."""
    name, content = given
    try:
        size = os.stat(name).st_size if content is None and name.lower().endswith(b".dae") else 0
    except OSError:
        size = 0
    return 0 < size < 4_000_000


def run(
    work: Callable[[_native.Call], T],
    options: dict[str, Any],
    inputs: _native.FilesRead | None = None,
    *,
    is_quick: bool = False,
) -> T:
    """Gives what `work` returns. The call replaces none of the `inputs`, and adds its own to them.

    The option `progress` is called on this thread, while the work waits. An exception from it, or from a signal's
    handler, stops the work and is raised. A handler runs only with Python's code, which for work that `is_quick`
    is at each report of progress. Other work goes to a thread of its own, at a cost of a tenth of a millisecond.
    """
    progress, inputs = options.get("progress"), inputs or _native.FilesRead()
    if not is_quick and threading.current_thread() is threading.main_thread():
        worker = Worker(work, options, inputs)
        if worker.launch():
            return worker.watch(progress)
    call = _native.Call(options, inputs, progress or (lambda stage, done: None))
    try:
        return work(call)
    finally:
        call.finish()


class Worker(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[_native.Call], T], options: dict[str, Any], inputs: _native.FilesRead) -> None:
        super().__init__(name="daekit", daemon=True)
        self.work = work
        self.reports: SimpleQueue[tuple[str, float] | None] = SimpleQueue()
        self.answers: SimpleQueue[None] = SimpleQueue()
        self.results: list[T] = []
        self.failures: list[BaseException] = []
        report = partial(hand_over, self.reports, self.answers) if options.get("progress") else None
        self.call = _native.Call(options, inputs, report)

    def run(self) -> None:
        try:
            self.results.append(self.work(self.call))
        except BaseException as failure:
            self.failures.append(failure)
        self.reports.put(None)

    def launch(self) -> bool:
        """False if the interpreter is ending, or has all the threads that it may."""
        try:
            self.start()
        except RuntimeError:
            return False
        except BaseException:
            self.stop()
            raise
        return True

    def stop(self) -> None:
        """Waits only for work that has begun to write, so that no file changes later. Any other is left to end."""
        is_writing = self.call.stop()
        self.answers.put(None)
        if is_writing:
            self.join()

    def watch(self, progress: Progress | None) -> T:
        try:
            while step := next_of(self.reports):
                if progress:
                    progress(*step)
                self.answers.put(None)
        except BaseException:
            self.stop()
            raise
        if self.failures:
            raise self.failures.pop()
        return self.results.pop()


def hand_over(reports: SimpleQueue[Any], answers: SimpleQueue[None], stage: str, done: float) -> None:
    reports.put((stage, done))
    answers.get()


def next_of(queue: SimpleQueue[T]) -> T:
    """A signal may go to another thread, and is then handled only when this one wakes."""
    while True:
        try:
            return queue.get(timeout=0.05)
        except Empty:
            pass
