"""Lets in only the page that the studio itself opened."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN_HEADER = "x-studio-token"
MOST_BYTES = 200_000  # of a request
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self' 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; connect-src 'self'; "
    "frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "referrer-policy": "no-referrer",  # the address holds the token
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Guard:
    """Any page on the web can send requests to this computer, and by a name of its own that points here, read them."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        headers = request.headers
        host = headers.get("host", "")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The studio answers only its own page.", 403)
        # A report links to the sheet beside it and a script imports others, so there the token is part of the path.
        in_path = request.scope["path"].removeprefix("/tries/").removeprefix("/scripts/").partition("/")[0]
        offered = headers.get(TOKEN_HEADER) or request.query_params.get("token") or in_path
        if not secrets.compare_digest(offered.encode(errors="replace"), self._token):
            return PlainTextResponse("Open the whole address that `evobalance studio` printed.", 403)
        size = headers.get("content-length", "0" if request.method == "GET" else "")
        if not (size.isascii() and size.isdecimal() and len(size) < 10 and int(size) <= MOST_BYTES):
            return PlainTextResponse(f"A request must give its length, of at most {MOST_BYTES:,} bytes.", 413)
        return None
