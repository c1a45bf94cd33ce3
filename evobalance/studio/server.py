"""The routes of the studio, and its server. They serve its own page alone, and are no public interface."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, get_type_hints

import jinja2
import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from evobalance import reports
from evobalance.errors import InputError, WorkError
from evobalance.reports.output.templating import templates
from evobalance.studio.deck import gallery
from evobalance.studio.design_file import DesignFile
from evobalance.studio.guard import Guard
from evobalance.studio.refusals import NotReady, OutOfDate
from evobalance.studio.workshop import Printing, Workshop

LOOPBACK = "127.0.0.1"
_PAGE = Path(__file__).parent / "page"
_STEPPER = Path(reports.__file__).parent / "templates" / "stepper.js"
_SCRIPTS = {file.name: file for file in (*_PAGE.glob("*.js"), _STEPPER)}
_STATUSES = {OutOfDate: 409, NotReady: 503, WorkError: 500}


def make_app(workshop: Workshop, token: str, port: int) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        workshop.warming.start(then=workshop.estimates.start)
        yield
        workshop.warming.stop()
        workshop.estimates.stop()
        workshop.tries.stop()

    def report(request: Request) -> Response:
        page = workshop.tries.page(request.path_params["name"], request.path_params["file"])
        return FileResponse(page) if page else PlainTextResponse("There is no such report.", 404)

    def printed(request: Request) -> Response:
        try:
            asked = Printing.model_validate(dict(request.query_params))
            return HTMLResponse(workshop.printed(asked))
        except (InputError, ValidationError) as error:
            return PlainTextResponse(str(error), 400)

    def script(request: Request) -> Response:
        # The type is given, since Windows may have another on record, with which no browser runs a module.
        file = _SCRIPTS.get(request.path_params["file"])
        return FileResponse(file, media_type="text/javascript") if file else PlainTextResponse("No such script.", 404)

    desk, drafts, games = workshop.desk, workshop.drafts, workshop.games
    reads: dict[str, Callable[[], Any]] = {
        "status": workshop.status,
        "cards": desk.cards,
        "verdicts": workshop.verdicts,
        "gallery": gallery,
        "drafts": drafts.listed,
        "game": games.game,
    }
    writes: dict[str, Callable[..., Any]] = {
        "read": desk.read_text,
        "save": desk.save,
        "restore": desk.restore,
        "draft": drafts.keep,
        "discard": drafts.discard,
        "estimate": workshop.estimate,
        "try": workshop.start_try,
        "stop": workshop.stop_try,
        "deal": games.deal,
        "move": games.move,
        "undo": games.undo,
        "hint": games.hint,
        "review": games.review,
    }
    page = _page(token)
    routes = [
        Route("/", lambda request: HTMLResponse(page)),
        Route("/print", printed),
        Route("/scripts/{token}/{file}", script),
        Route("/tries/{token}/{name}/{file}", report),
        *(_route(name, function, "GET") for name, function in reads.items()),
        *(_route(name, function, "POST") for name, function in writes.items()),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, token=token, port=port)], lifespan=lifespan)


def _route(name: str, function: Callable[..., Any], method: str) -> Route:
    """The request's JSON becomes the model that the function takes, if it takes one."""
    models = [hint for key, hint in get_type_hints(function).items() if key != "return"]

    async def answer(request: Request) -> Response:
        try:
            arguments = [model.model_validate_json(await request.body()) for model in models]
        except ValidationError as error:
            first = error.errors()[0]
            return JSONResponse({"error": f"{first['loc'][-1] if first['loc'] else 'request'}: {first['msg']}."}, 400)
        try:
            return JSONResponse(await run_in_threadpool(function, *arguments))
        except (InputError, WorkError) as error:
            return JSONResponse({"error": str(error)}, _STATUSES.get(type(error), 400))

    return Route(f"/api/{name}", answer, methods=[method])


def _page(token: str) -> str:
    loaders = [jinja2.FileSystemLoader(_PAGE), templates().loader]
    environment = templates().overlay(loader=jinja2.ChoiceLoader(list(filter(None, loaders))))
    return environment.get_template("studio.html.j2").render(token=token)


def serve(source: str | None, port: int, when_ready: Callable[[str, Path], None]) -> None:
    """Until Ctrl-C. `when_ready` is given the address and the design's file, once the server answers."""
    design = DesignFile(source)
    design.design()  # a file with a mistake is refused at once
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"--port {port}: {error.strerror}. Choose another, or leave the option out.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer would wait 40 ms for an ACK
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            when_ready(f"http://{LOOPBACK}:{port}/?token={token}", design.path)

    app = make_app(Workshop(design, Path("runs")), token, port)
    Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2, ws="none")).run([listener])
