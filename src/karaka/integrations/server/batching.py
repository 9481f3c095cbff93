"""Labelling the texts of concurrent requests together."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import orjson

from karaka.document import Document
from karaka.integrations.server.limits import busy
from karaka.labeler import Labeler

_BATCH_CHARACTERS = 16_000
_RECORD_OVERHEAD = 20  # counted in characters, so that empty texts fill a batch too


@dataclass(slots=True)
class _Request:
    unlabelled: deque[Document]
    answer: asyncio.Future[list[bytes]]
    results: list[bytes] = field(default_factory=list)


_Batch = list[tuple[_Request, list[Document]]]


class Batcher:
    """A bounded queue before the labeler.

    A batch is whatever arrived during the one before, so a lone request never waits for company.
    A large request is cut up and takes turns with the others.
    """

    def __init__(self, labeler: Labeler, max_requests: int) -> None:
        self._labeler, self._max_requests = labeler, max_requests
        self._queue: deque[_Request] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "karaka-batches")
        self.pending = 0
        """The requests that are waiting or under way."""

    async def label(self, documents: list[Document]) -> list[bytes]:
        """Each document's result, as JSON. Cancelling drops whatever is not yet labelled."""
        if self.pending >= self._max_requests:
            raise busy(f"its queue of {self._max_requests} requests is full")
        request = _Request(deque(documents), asyncio.get_running_loop().create_future())
        self._queue.append(request)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        self.pending += 1
        try:
            return await request.answer
        finally:
            self.pending -= 1
            request.unlabelled.clear()

    async def _work(self) -> None:
        while batch := self._next_batch():
            await self._answer(batch)

    def _next_batch(self) -> _Batch:
        batch, room = [], _BATCH_CHARACTERS
        while self._queue and room > 0:
            request, taken = self._queue.popleft(), []
            while request.unlabelled and room > 0:
                taken.append(request.unlabelled.popleft())
                room -= len(taken[-1].text) + _RECORD_OVERHEAD
            batch.append((request, taken))
        return batch

    async def _answer(self, batch: _Batch) -> None:
        documents = [document for _, taken in batch for document in taken]
        loop = asyncio.get_running_loop()
        try:
            results = iter(await loop.run_in_executor(self._thread, self._label, documents))
        except Exception as error:
            if len(batch) > 1:  # Only the request at fault should fail.
                for item in batch:
                    await self._answer([item])
            elif not (answer := batch[0][0].answer).done():
                answer.set_exception(error)
            return
        for request, taken in batch:
            request.results.extend(next(results) for _ in taken)
            if request.unlabelled:
                self._queue.append(request)
            elif not request.answer.done():
                request.answer.set_result(request.results)

    def _label(self, documents: list[Document]) -> list[bytes]:
        return [orjson.dumps(document.to_dict()) for document in self._labeler.pipe(documents)]
