"""How much the server takes on, and how it says no."""

from dataclasses import dataclass

from fastapi import HTTPException

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    body_bytes: int = 2 * MEGABYTE
    """The size of a JSON request."""
    upload_bytes: int = 200 * MEGABYTE
    texts: int = 10_000
    """The texts in one request."""
    queue: int = 128
    """The JSON requests that may be waiting or under way."""
    running_jobs: int = 4
    kept_jobs: int = 50
    """The jobs whose results are kept; a new one displaces the one that has lain unused longest."""


def too_large(what: str, limit: int, advice: str) -> HTTPException:
    return HTTPException(413, f"{what} is over the limit of {limit / MEGABYTE:g} MB; {advice}")


def busy(cause: str) -> HTTPException:
    return HTTPException(
        503, f"the server is busy ({cause}); try again shortly", {"Retry-After": "1"}
    )
