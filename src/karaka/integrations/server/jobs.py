"""Uploaded files, labelled in the background and kept for viewing and download.

Uploads and results lie in nameless temporary files, so memory stays flat and nothing outlives
the process, however it ends.
"""

import logging
import secrets
import weakref
import zlib
from collections.abc import AsyncIterable, Iterable, Iterator
from contextlib import closing
from itertools import takewhile
from os import SEEK_END
from tempfile import TemporaryFile
from threading import Event, Lock, Thread
from typing import IO

import orjson
from fastapi import HTTPException

from karaka.document import Document
from karaka.errors import InputError, KarakaError
from karaka.integrations.server.limits import Limits, busy
from karaka.integrations.server.schemas import JobStatus
from karaka.labeler import Labeler
from karaka.records import ReadOptions, read_stream

UNEXPECTED = "labelling failed; the server's log says why"

PAGE_RECORDS, _PAGE_CHARACTERS = 50, 20_000
# A compressed upload could otherwise fill the disk with results.
_RESULT_BYTES_PER_UPLOAD_BYTE = 20


class Job:
    """One file's results, stored a page at a time. They go when the last reference does."""

    def __init__(self, name: str, options: ReadOptions, max_bytes: int) -> None:
        self.name, self.options = name, options
        self.status = JobStatus(id=secrets.token_urlsafe(16))
        self.cancelled = Event()
        self._max_bytes = max_bytes
        self._results = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._results.close)
        self._page_starts = [0]
        self._lock = Lock()

    def run(self, upload: IO[bytes], labeler: Labeler) -> None:
        """Label the upload, and close it."""
        try:
            with upload, closing(read_stream(upload, self.name, self.options)) as records:
                size = upload.seek(0, SEEK_END)
                upload.seek(0)
                wanted = takewhile(lambda _: not self.cancelled.is_set(), records)
                for page in _pages(labeler.pipe(wanted)):
                    self._store(page)
                    self.status.fraction = upload.tell() / size
            if self.cancelled.is_set():
                raise KarakaError("the job was cancelled")
            if not self.status.records:
                raise InputError.at(self.name, None, "holds no records")
        except (KarakaError, OSError) as error:
            self.status.detail = str(error)
        except Exception:
            logging.getLogger("uvicorn.error").exception("A job failed")
            self.status.detail = UNEXPECTED
        else:
            self.status.fraction = 1
        self.status.state = "failed" if self.status.detail else "done"

    def _store(self, page: list[Document]) -> None:
        data = zlib.compress(orjson.dumps([document.to_dict() for document in page]), 1)
        end = self._page_starts[-1] + len(data)
        if end > self._max_bytes:
            raise InputError.at(self.name, None, "its results are too large; use karaka label")
        with self._lock:
            self._results.seek(self._page_starts[-1])
            self._results.write(data)
            self._page_starts.append(end)
        status = self.status
        status.pages += 1
        status.records += len(page)
        for document in page:
            status.events += len(document.events)
            if document.error is not None:
                status.errors += 1
                fault = InputError.at(self.name, document.line, document.error)
                status.first_error = status.first_error or str(fault)
            elif not document.text.strip():
                status.blank += 1

    def page(self, index: int) -> list[Document]:
        with self._lock:
            start, end = self._page_starts[index : index + 2]
            self._results.seek(start)
            data = self._results.read(end - start)
        return [Document.from_dict(item) for item in orjson.loads(zlib.decompress(data))]

    def __iter__(self) -> Iterator[Document]:
        for index in range(self.status.pages):
            yield from self.page(index)


class Jobs:
    """The server's jobs, by their unguessable ids. For use on the event loop only."""

    def __init__(self, labeler: Labeler, limits: Limits) -> None:
        self._labeler, self._limits = labeler, limits
        self._jobs: dict[str, Job] = {}  # the most recently used last
        self._threads: list[Thread] = []
        self._uploading = 0

    async def start(self, body: AsyncIterable[bytes], name: str, options: ReadOptions) -> Job:
        """Receive a file and begin to label it."""
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        if len(self._threads) + self._uploading >= self._limits.running_jobs:
            raise busy(f"it labels at most {self._limits.running_jobs} files at a time")
        upload = TemporaryFile()  # noqa: SIM115
        self._uploading += 1
        try:
            async for chunk in body:
                upload.write(chunk)
        except BaseException:
            upload.close()
            raise
        finally:
            self._uploading -= 1
        finished = [key for key, job in self._jobs.items() if job.status.state != "running"]
        if finished and len(self._jobs) >= self._limits.kept_jobs:
            self.delete(finished[0])
        job = Job(name, options, self._limits.upload_bytes * _RESULT_BYTES_PER_UPLOAD_BYTE)
        self._jobs[job.status.id] = job
        self._threads.append(Thread(target=job.run, args=(upload, self._labeler)))
        self._threads[-1].start()
        return job

    def find(self, id: str) -> Job:
        if id not in self._jobs:
            raise HTTPException(404, "these results are no longer kept; label the file again")
        self._jobs[id] = job = self._jobs.pop(id)
        return job

    def delete(self, id: str) -> None:
        self.find(id).cancelled.set()
        del self._jobs[id]

    def close(self) -> None:
        for id in list(self._jobs):
            self.delete(id)


def _pages(documents: Iterable[Document]) -> Iterator[list[Document]]:
    page: list[Document] = []
    size = 0
    for document in documents:
        page.append(document)
        size += len(document.text)
        if len(page) == PAGE_RECORDS or size >= _PAGE_CHARACTERS:
            yield page
            page, size = [], 0
    if page:
        yield page
