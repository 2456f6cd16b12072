"""Serve a review to the one user who started it: on the loopback address, under a secret path, to its own page only."""

import hmac
import secrets
from threading import Lock

from cheroot import wsgi
from flask import Blueprint, Flask, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from req2uml.commands.review.session import Session
from req2uml.errors import Req2UmlError

_HOST = "127.0.0.1"
_LARGEST_REQUEST = 4_000_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server:
    """It listens from the start, and answers during `serve`.

    `ticket` leads to `address` once. It is for a browser's command line, which the computer's other users can read.
    """

    def __init__(self, session: Session, port: int = 0) -> None:
        self._secret, self._ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        app = Flask(__name__, static_folder=None)
        app.config.update(MAX_CONTENT_LENGTH=_LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=_LARGEST_REQUEST)
        app.before_request(self._guard)
        app.after_request(_with_headers)
        app.register_blueprint(_routes(session), url_prefix=f"/{self._secret}")
        self._server = wsgi.Server((_HOST, port), app, numthreads=4)
        try:
            self._server.prepare()
        except OSError as error:
            raise Req2UmlError(f"Port {port} is taken or not allowed. Choose another, or leave --port out.") from error
        self._host = f"{_HOST}:{self._server.bind_addr[1]}"
        self.address, self.ticket = (f"http://{self._host}/{path}/" for path in (self._secret, self._ticket))

    def serve(self) -> None:
        self._server.serve()

    def stop(self) -> None:
        self._server.stop()

    def _guard(self) -> ResponseReturnValue | None:
        """A name of another site can be made to lead to this address, and any page can send a request here."""
        own = f"http://{self._host}"
        origin = request.headers.get("Origin", own if request.method == "GET" else None)
        if request.headers.get("Host") != self._host or origin != own:
            abort(403)
        given = request.path.split("/")[1].encode()
        if self._ticket and hmac.compare_digest(given, self._ticket.encode()):
            self._ticket = ""
            return redirect(self.address)
        if not hmac.compare_digest(given, self._secret.encode()):
            abort(403, "Open the address that `req2uml review` printed.")
        return None


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _routes(session: Session) -> Blueprint:
    routes, turn = Blueprint("review", __name__), Lock()

    @routes.get("/")
    def page() -> Response:
        with turn:
            opening = f'<body data-review="{session.status["version"]}">'
            return Response(session.page.replace(b"<body>", opening.encode(), 1), mimetype="text/html")

    @routes.get("/status")
    def status() -> Response:
        with turn:
            session.watch()
            return jsonify(session.status)

    @routes.post("/correct")
    def correct() -> Response:
        with turn:
            session.correct(request.form["lines"], request.form["title"])
            return jsonify(session.status)

    @routes.post("/undo")
    def undo() -> Response:
        with turn:
            session.undo()
            return jsonify(session.status)

    @routes.errorhandler(Req2UmlError)
    def refused(error: Req2UmlError) -> ResponseReturnValue:
        return jsonify(session.status | {"refused": str(error)})

    return routes
