"""The web application: its routes, its page and its answers to bad requests."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from karaka.errors import KarakaError
from karaka.integrations.server.batching import Batcher
from karaka.integrations.server.guards import BodyLimit, SameSite
from karaka.integrations.server.job_routes import download_formats, job_routes
from karaka.integrations.server.jobs import UNEXPECTED, Jobs
from karaka.integrations.server.limits import Limits
from karaka.integrations.server.schemas import Health
from karaka.integrations.server.text_routes import text_routes
from karaka.labeler import Labeler
from karaka.views.html import stylesheet
from karaka.views.role_names import NO_ROLESETS, Rolesets

_STATIC = Path(__file__).with_name("static")
_DEFAULT_LIMITS = Limits()


def create_app(
    labeler: Labeler,
    limits: Limits = _DEFAULT_LIMITS,
    hosts: Collection[str] = (),
    rolesets: Rolesets = NO_ROLESETS,
) -> FastAPI:
    """The ASGI application. It answers to loopback and to the names in `hosts`; `*` is any."""
    batcher, jobs = Batcher(labeler, limits.queue), Jobs(labeler, limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            jobs.close()

    app = FastAPIOffline(
        title="Karaka",
        summary="Who did what, when, where, why and how in English text.",
        version=version("karaka"),
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # The default is another host.
        exception_handlers={
            KarakaError: _unusable,
            RequestValidationError: _invalid,
            ClientDisconnect: lambda *_: Response(status_code=400),
            Exception: lambda *_: JSONResponse({"detail": UNEXPECTED}, 500),
        },
    )
    app.add_middleware(BodyLimit, limits=limits)
    app.add_middleware(SameSite, hosts=hosts)
    app.include_router(text_routes(batcher, limits))
    app.include_router(job_routes(jobs, rolesets))
    app.mount("/static", StaticFiles(directory=_STATIC))
    formats = download_formats()

    @app.get("/health", tags=["server"])
    async def health() -> Health:
        """Answers at once, however long the queue is."""
        return Health(
            status="ok",
            model=labeler.version,
            queued=batcher.pending,
            limits=limits,
            formats=formats,
        )

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/karaka.css", include_in_schema=False)
    async def styles() -> Response:
        return Response(stylesheet("page", "events"), media_type="text/css")

    return app


async def _unusable(_: Request, error: KarakaError) -> Response:
    return JSONResponse({"detail": str(error)}, 422)


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    """One line on the first fault. FastAPI's own answer echoes the input, however large."""
    faults = error.errors()
    # Of a union's alternatives, the deepest fault is the one that was meant.
    fault = max(faults[:2], key=lambda fault: len(fault["loc"]))
    if isinstance(error.body, bytes):
        detail = "send the body as JSON, with the header Content-Type: application/json"
    elif fault["type"] == "json_invalid":
        detail = f"the body is not valid JSON (at character {fault['loc'][-1]})"
    else:
        path = [str(part)[:40] for part in fault["loc"][1:] if part not in ("str", "Record")]
        detail = f"{'.'.join(path) or 'the body'}: {fault['msg']}"
        if path == ["texts"] and fault["type"] == "extra_forbidden":
            detail = "texts: send many texts to /label/batch"
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)
