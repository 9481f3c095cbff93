"""Karaka over HTTP: a JSON API, and a page for people who do not program."""

from karaka.errors import require_extra

require_extra("serve", "fastapi", "fastapi_offline", "uvicorn")

from karaka.integrations.server.app import create_app  # noqa: E402
from karaka.integrations.server.limits import Limits  # noqa: E402
from karaka.integrations.server.running import Server  # noqa: E402

__all__ = ["Limits", "Server", "create_app"]
