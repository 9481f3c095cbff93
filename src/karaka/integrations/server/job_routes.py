"""The routes that take a file, and give its events as a page or a table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from karaka.errors import MissingExtraError
from karaka.integrations.server.jobs import Job, Jobs
from karaka.integrations.server.schemas import JobStatus, problems
from karaka.records import OUTPUT_FORMATS, ReadOptions, WriteOptions, write_stream
from karaka.records.formats import output_format
from karaka.records.html import document_html
from karaka.records.options import Unit
from karaka.views.html import render_document
from karaka.views.role_names import Rolesets

_BYTES = "application/octet-stream"
_FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}},
    }
}
_OPTION = re.compile(r"--(text-column|id-column|input-format|encoding|keep|sheet)\b")


def download_formats() -> list[str]:
    """The output formats whose extras are installed."""
    names = []
    for name, format in OUTPUT_FORMATS.items():
        # A format that prepares its records cannot be made from finished results.
        if format.prepare is None:
            with suppress(MissingExtraError):
                output_format(name)
                names.append(name)
    return names


def job_routes(jobs: Jobs, rolesets: Rolesets) -> APIRouter:
    router = APIRouter(prefix="/jobs", tags=["files"], responses=problems(422))

    async def find(id: str) -> Job:
        return jobs.find(id)

    @router.post("", status_code=202, responses=problems(413, 503), openapi_extra=_FILE_BODY)
    async def start_job(
        request: Request,
        name: Annotated[str, Query(description="The file's name, which gives its format.")],
        text_column: str | None = None,
        id_column: str | None = None,
        keep: Annotated[str, Query(description="Columns to carry through, with commas.")] = "",
        sheet: str | None = None,
        input_format: str | None = None,
        encoding: str = "utf-8",
        unit: Annotated[Unit, Query(description="What one record of a text file is.")] = "line",
    ) -> JobStatus:
        """Start to label a file, which is the whole body. Any file that `karaka label` reads."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise HTTPException(422, "send the file itself as the body, not a form")
        options = ReadOptions(
            format=input_format,
            encoding=encoding,
            unit=unit,
            text_column=text_column,
            id_column=id_column,
            keep=tuple(dict.fromkeys(filter(None, map(str.strip, keep.split(","))))),
            sheet=sheet,
        )
        return _status(await jobs.start(request.stream(), name, options))

    @router.get("/{id}", responses=problems(404))
    async def job_status(job: Annotated[Job, Depends(find)]) -> JobStatus:
        """How far the job has come."""
        return _status(job)

    @router.get("/{id}/view", response_class=HTMLResponse, responses=problems(404))
    def view(job: Annotated[Job, Depends(find)], page: Annotated[int, Query(ge=1)] = 1) -> str:
        """One page of events, as a fragment of HTML. Blank records are left out."""
        if page > job.status.pages:
            raise HTTPException(404, f"there is no page {page}")
        shown = (doc for doc in job.page(page - 1) if doc.error or doc.text.strip())
        worded = (replace(doc, error=_for_the_api(doc.error)) for doc in shown)
        return "".join(render_document(doc, rolesets=rolesets) for doc in worded)

    @router.get("/{id}/results", response_class=StreamingResponse, responses=problems(404, 409))
    def results(job: Annotated[Job, Depends(find)], format: str = "csv") -> StreamingResponse:
        """All the results of a finished job, as `karaka label` would write them."""
        if job.status.state != "done":
            raise HTTPException(409, _status(job).detail or "the job is still running")
        chosen = output_format(format)
        if chosen.prepare is not None:
            raise HTTPException(422, f"use one of the formats {', '.join(download_formats())}")
        if chosen.encode is document_html:
            chosen = chosen._replace(encode=partial(document_html, rolesets=rolesets))
        file = TemporaryFile()  # noqa: SIM115
        write_stream(job, file, chosen, WriteOptions(keep=job.options.keep))
        stem = PurePosixPath(job.name.removesuffix(".gz")).stem
        name = quote(f"{stem}-events{chosen.endings[0]}", safe="")
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_chunks(file), headers=headers, media_type=_BYTES)

    @router.delete("/{id}", status_code=204, responses=problems(404))
    async def delete_job(id: str) -> None:
        """Stop the job and drop its results."""
        jobs.delete(id)

    return router


def _status(job: Job) -> JobStatus:
    status = job.status.model_copy()
    status.detail = _for_the_api(status.detail)
    status.first_error = _for_the_api(status.first_error)
    return status


def _for_the_api(advice: str | None) -> str | None:
    """The advice, naming this API's parameters instead of the command's options."""
    return advice and _OPTION.sub(lambda option: f"`{option[1].replace('-', '_')}`", advice)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 18):
            yield chunk
