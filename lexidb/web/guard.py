"""Who may talk to the server: only its own page, at its own address, with its key."""

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_LONGEST_REQUEST = 20_000_000
"""Bytes, of anything but an upload."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The key is the start of every path. A cookie would also go to other users' servers, since
    browsers do not keep the cookies of one host's ports apart.
    """

    def __init__(self, app: ASGIApp, key: str, port: int) -> None:
        self._app, self._key = app, key
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if refusal := self._refusal(scope):
            await refusal(scope, receive, with_headers)
        else:
            await self._app({**scope, "root_path": f"/{self._key}"}, receive, with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        own = f"http://{(host := headers.get('host'))}"
        if host not in self._hosts or headers.get("origin", own) != own:
            return PlainTextResponse("The workbench answers only its own page.", 403)
        key = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(key.encode(errors="replace"), self._key.encode()):
            return PlainTextResponse(
                "This address lacks the workbench's key, which is new each time it starts. Open "
                "the whole address that `lexidb serve` printed.",
                403,
            )
        length = headers.get("content-length", "")
        if scope["method"] == "POST" and not (
            length.isdecimal() and int(length) <= _LONGEST_REQUEST
        ):
            return PlainTextResponse(
                "The request is too long, or does not say how long it is.", 413
            )
        return None
