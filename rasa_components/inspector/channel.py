"""The inspector as a Rasa channel. A visitor's conversation is named by the hash of a secret cookie."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.events import BotUttered, UserUttered
from sanic import Blueprint, HTTPResponse, Request, response

from rasa_components.history import COMPLETION, session_messages
from rasa_components.inspector.trace import INSPECTOR

MAX_MESSAGE_CHARACTERS = 10_000
_COOKIE = "gyokan_visitor"
_PAGE = Path(__file__).parent / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Output(CollectingOutputChannel):
    @classmethod
    def name(cls) -> str:
        return INSPECTOR


class InspectorChannel(InputChannel):
    """Served at /webhooks/gyokan_inspector/page"""

    @classmethod
    def name(cls) -> str:
        return INSPECTOR

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        async def converse(request: Request) -> HTTPResponse:
            if _COOKIE not in request.cookies:
                return response.json({"error": "Reload the page, with cookies allowed."}, 403)
            sender = f"inspector-{hashlib.sha256(request.cookies[_COOKIE].encode()).hexdigest()[:32]}"
            if request.method == "POST":
                # Another site's form cannot send JSON.
                body = request.json if request.content_type.startswith("application/json") else None
                text = body.get("text") if isinstance(body, dict) else None
                if not isinstance(text, str) or not 0 < len(text) <= MAX_MESSAGE_CHARACTERS:
                    return response.json({"error": f"Send text of 1 to {MAX_MESSAGE_CHARACTERS} characters."}, 400)
                await on_new_message(UserMessage(text, _Output(), sender, input_channel=INSPECTOR))
            tracker = await request.app.ctx.agent.tracker_store.retrieve(sender)
            said = session_messages(tracker) if tracker else []
            return response.json({"turns": list(map(_turn, said))}, headers=_HEADERS)

        async def page(request: Request) -> HTTPResponse:
            sent = _file(_PAGE / "index.html")
            if _COOKIE not in request.cookies:
                sent.headers.add("Set-Cookie", f"{_COOKIE}={secrets.token_urlsafe(32)}; HttpOnly; SameSite=Strict")
            return sent

        async def home(request: Request) -> HTTPResponse:
            return response.redirect(f"{request.path.rstrip('/')}/page")

        async def asset(request: Request, name: str) -> HTTPResponse:
            path = {path.name: path for path in _PAGE.iterdir()}.get(name)
            return _file(path) if path else response.text("Not found", 404)

        blueprint = Blueprint(INSPECTOR)
        blueprint.add_route(home, "/")
        blueprint.add_route(page, "/page")
        blueprint.add_route(asset, "/assets/<name>")
        blueprint.add_route(converse, "/turns", methods=["GET", "POST"])
        return blueprint


def _file(path: Path) -> HTTPResponse:
    return response.raw(path.read_bytes(), content_type=f"{_TYPES[path.suffix]}; charset=utf-8", headers=dict(_HEADERS))


def _turn(event: UserUttered | BotUttered) -> dict[str, Any]:
    if isinstance(event, BotUttered):
        return {"speaker": "bot", "text": event.text, "trace": event.metadata.get("trace")}
    return {
        "speaker": "user",
        "text": event.text,
        "intent": event.intent,
        "entities": event.entities,
        "completion": dict(event.parse_data).get(COMPLETION),
    }
