"""Starting the workbench, and opening it in the user's browser."""

import html
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from lexidb.api import Project
from lexidb.errors import OutOfReach, option
from lexidb.views.pages import workbench_page
from lexidb.web import ancestor, asking, files, reviewing, running
from lexidb.web.answers import answer_errors
from lexidb.web.guard import HOST, Guard
from lexidb.web.state import Workbench


def serve(project: Project, port: int, opens: bool, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. `announce` gets the address once it answers. Port 0 is any free one."""
    project.db.exists()  # It raises if the database is out of reach, or has to be upgraded.
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise OutOfReach(
            f"The workbench cannot use port {port}: {error.strerror}. Leave out {option('port')}, "
            "and it takes a free one."
        ) from None
    with listener, TemporaryDirectory(prefix="lexidb-") as folder, ExitStack() as stack:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        key, port = secrets.token_urlsafe(24), listener.getsockname()[1]
        bench, address = Workbench.of(project, Path(folder)), f"http://{HOST}:{port}/{key}/"
        stack.callback(bench.runner.cancel)
        app = Guard(
            application(bench, opened=(door := stack.enter_context(ExitStack())).close), key, port
        )
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,  # Every path holds the key.
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        announce(address)
        if opens:
            threading.Thread(
                target=webbrowser.open, args=[_door(address, door)], daemon=True
            ).start()
        threading.Thread(target=project.prepare, daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def application(bench: Workbench, opened: Callable[[], object]) -> FastAPI:
    app, page = FastAPI(openapi_url=None), workbench_page()
    app.state.workbench = bench
    for module in (reviewing, running, files, ancestor, asking):
        app.include_router(module.router)
    answer_errors(app)

    @app.get("/")
    def home() -> HTMLResponse:
        opened()
        return HTMLResponse(page)

    return app


def _door(address: str, stack: ExitStack) -> str:
    """A private file that leads to the address, since other users can see a browser's arguments.

    It is in the home folder, which is all that a browser in a sandbox may read.
    """
    try:
        folder = stack.enter_context(TemporaryDirectory(prefix="lexidb-", dir=Path.home()))
    except OSError:
        folder = stack.enter_context(TemporaryDirectory(prefix="lexidb-"))
    link = html.escape(address)
    (path := Path(folder, "open.html")).write_text(
        f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={link}">'
        f'<a href="{link}">Open the workbench</a>',
        "utf-8",
    )
    return path.as_uri()
