"""Reads several files at once, and hands their rows on as if they were read one by one."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, Queue

from oncomart.warehouse.readers.base import InputFile, Rows, Sink

# How far a file may run ahead of its turn, in calls to its sink. This bounds memory.
_WAITING = 8


class _Relay:
    """A sink that keeps its calls for another thread to make."""

    def __init__(self) -> None:
        self.calls: Queue[Callable[[Sink], None] | None] = Queue(_WAITING)
        self.is_cancelled = False

    def put(self, call: Callable[[Sink], None] | None) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.calls.put(call)

    def write(self, table: str, rows: Rows) -> None:
        self.put(lambda sink: sink.write(table, rows))

    def count(self, n_rows: int) -> None:
        self.put(lambda sink: sink.count(n_rows))

    def drop(self, reason: str, n_rows: int, example: str) -> None:
        self.put(lambda sink: sink.drop(reason, n_rows, example))

    def cancel(self) -> None:
        self.is_cancelled = True
        with suppress(Empty):
            self.calls.get_nowait()


def read_in_order(
    read: Callable[[InputFile, Sink], None],
    files: Sequence[InputFile],
    sinks: Sequence[Sink],
    threads: int,
) -> Iterator[int]:
    """Yields each file's place once its sink has it all. Raises the first faulty file's error."""

    if threads == 1 or len(files) == 1:
        for at, sink in enumerate(sinks):
            read(files[at], sink)
            yield at
        return

    def run(file: InputFile, relay: _Relay) -> None:
        try:
            read(file, relay)
        finally:
            relay.put(None)

    started: deque[tuple[_Relay, Future[None]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        try:
            for at, sink in enumerate(sinks):
                for file in files[at + len(started) : at + threads + 1]:
                    started.append((relay := _Relay(), pool.submit(run, file, relay)))
                relay, future = started[0]
                while call := relay.calls.get():
                    call(sink)
                future.result()
                started.popleft()
                yield at
        finally:
            for relay, _ in started:
                relay.cancel()
