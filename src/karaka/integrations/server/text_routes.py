"""The routes that label the texts in a JSON request."""

import asyncio
from dataclasses import replace
from io import BytesIO

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from karaka.document import Document
from karaka.errors import InputError
from karaka.integrations.server import schemas
from karaka.integrations.server.batching import Batcher
from karaka.integrations.server.limits import Limits
from karaka.labeler import check_text
from karaka.records import ReadOptions
from karaka.records.source import Post, Source

_JSON = "application/json"


def text_routes(batcher: Batcher, limits: Limits) -> APIRouter:
    router = APIRouter(tags=["texts"], responses=schemas.problems(413, 422, 503))

    async def results(documents: list[Document], request: Request) -> list[bytes]:
        labelling = asyncio.create_task(batcher.label(documents))
        # The body has been read, so the next message can only say that the client has gone.
        leaving = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((labelling, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not labelling.done():
                raise ClientDisconnect
            return labelling.result()
        finally:
            labelling.cancel()
            leaving.cancel()

    @router.post("/label", response_model=schemas.Document)
    async def label(record: schemas.Record, request: Request) -> Response:
        """Label one text."""
        (document,) = _documents([record])
        if document.error is not None:
            raise InputError(document.error)
        (result,) = await results([document], request)
        return Response(result, media_type=_JSON)

    @router.post("/label/batch", response_model=schemas.Documents)
    async def label_batch(batch: schemas.Batch, request: Request) -> Response:
        """Label many texts, in order. One that cannot be labelled comes back with an `error`."""
        if len(batch.texts) > limits.texts:
            cause = f"the request has {len(batch.texts):,} texts; the limit is {limits.texts:,}"
            raise HTTPException(413, cause)
        labelled = await results(await run_in_threadpool(_documents, batch.texts), request)
        return Response(b'{"documents":[%b]}' % b",".join(labelled), media_type=_JSON)

    return router


def _documents(records: list[str | schemas.Record]) -> list[Document]:
    """The records, numbered, checked and marked just as those of a file are."""
    source = Source(BytesIO(), "request", ReadOptions())
    documents = []
    for item in records:
        record = schemas.Record.model_construct(text=item) if isinstance(item, str) else item
        try:
            given = _unlabelled(record)
            document = source.document(Post(given.text, record.id), None, sentences=given.sentences)
        except InputError as error:
            document = source.document(Post("", record.id), None, error=str(error))
        documents.append(replace(document, source=None))
    return documents


def _unlabelled(record: schemas.Record) -> Document:
    if record.words is not None and record.text is None:
        document = Document.from_words(record.words, record.predicates)
    elif record.text is None or record.words is not None:
        raise InputError("give either text or words")
    elif record.predicates is not None:
        raise InputError("predicates are indices into words, so give words instead of text")
    else:
        document = Document(record.text)
    check_text(document.text)
    return document
