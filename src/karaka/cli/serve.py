"""`karaka serve`."""

from contextlib import suppress
from typing import Annotated

from typer import Option, echo, launch

from karaka.cli import _options as shared


def serve(
    host: Annotated[
        str, Option(help="The address to listen on; 0.0.0.0 opens the server to the network.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 8000,
    open_page: Annotated[bool, Option("--open", help="Open the page in a browser.")] = False,
    model: shared.Model = "default",
    threads: shared.Threads = None,
    device: shared.Device = "cpu",
    min_score: shared.MinScore = None,
    frames: shared.Frames = None,
    allow_host: Annotated[
        list[str] | None, Option(help="A further name to answer to, such as a proxy's.")
    ] = None,
    max_body: Annotated[int, Option(min=1, help="The largest JSON request, in MB.")] = 2,
    max_upload: Annotated[int, Option(min=1, help="The largest file, in MB.")] = 200,
    max_queue: Annotated[int, Option(min=1, help="The most JSON requests that may wait.")] = 128,
) -> None:
    """Serve a web page and a JSON API."""
    import karaka
    from karaka.integrations.server import Limits, Server
    from karaka.integrations.server.limits import MEGABYTE
    from karaka.views.role_names import find_rolesets

    labeler = karaka.load(model, threads=threads, min_score=min_score, device=device)
    labeler("Karaka starts.")  # A damaged model should fail now, not at the first request.
    limits = Limits(
        body_bytes=max_body * MEGABYTE, upload_bytes=max_upload * MEGABYTE, queue=max_queue
    )
    server = Server(
        labeler,
        host,
        port,
        limits=limits,
        allowed_hosts=allow_host or (),
        rolesets=find_rolesets(frames),
    )
    echo(f"Karaka is at {server.url} (API: {server.url}/docs). Press Ctrl+C to stop.")
    if not server.is_local:
        echo("karaka: anyone on the network can use this server; it has no password", err=True)
    if open_page:
        launch(server.url)
    with suppress(KeyboardInterrupt):
        server.run()
