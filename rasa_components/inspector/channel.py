"""The inspector as a Rasa channel. A visitor's conversation is named by the hash of a secret cookie."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from sanic import Blueprint, HTTPResponse, Request, response

from rasa_components.inspector.examples import checked
from rasa_components.inspector.trace import INSPECTOR
from rasa_components.inspector.transcript import transcript_of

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
                return _no_cookie()
            if request.method == "DELETE":
                return _for_a_new_visitor(response.json({}))
            sender = f"inspector-{hashlib.sha256(request.cookies[_COOKIE].encode()).hexdigest()[:32]}"
            if request.method == "POST":
                if not 0 < len(text := _text_of(request) or "") <= MAX_MESSAGE_CHARACTERS:
                    return response.json({"error": f"Send text of 1 to {MAX_MESSAGE_CHARACTERS} characters."}, 400)
                await on_new_message(UserMessage(text, _Output(), sender, input_channel=INSPECTOR))
            tracker = await request.app.ctx.agent.tracker_store.retrieve_full_tracker(sender)
            turns = transcript_of(tracker) if tracker else []
            return response.json({"turns": turns}, headers=_HEADERS | {"Gyokan-Sender": sender})

        async def check(request: Request) -> HTTPResponse:
            if _COOKIE not in request.cookies:
                return _no_cookie()
            if (example := _text_of(request)) is None:
                return response.json({"error": "Send the example as `text`."}, 400)
            return response.json(await asyncio.to_thread(checked, example), headers=dict(_HEADERS))

        async def page(request: Request) -> HTTPResponse:
            sent = _file(_PAGE / "index.html")
            return sent if _COOKIE in request.cookies else _for_a_new_visitor(sent)

        async def home(request: Request) -> HTTPResponse:
            return response.redirect(f"{request.path.rstrip('/')}/page")

        async def asset(request: Request, name: str) -> HTTPResponse:
            path = {path.name: path for path in _PAGE.iterdir()}.get(name)
            return _file(path) if path else response.text("Not found", 404)

        blueprint = Blueprint(INSPECTOR)
        blueprint.add_route(home, "/")
        blueprint.add_route(page, "/page")
        blueprint.add_route(asset, "/assets/<name>")
        blueprint.add_route(converse, "/turns", methods=["GET", "POST", "DELETE"])
        blueprint.add_route(check, "/check", methods=["POST"])
        return blueprint


def _file(path: Path) -> HTTPResponse:
    return response.raw(path.read_bytes(), content_type=f"{_TYPES[path.suffix]}; charset=utf-8", headers=dict(_HEADERS))


def _text_of(request: Request) -> str | None:
    # Another site's form cannot send JSON.
    body = request.json if request.content_type.startswith("application/json") else None
    text = body.get("text") if isinstance(body, dict) else None
    return text if isinstance(text, str) else None


def _for_a_new_visitor(sent: HTTPResponse) -> HTTPResponse:
    # A Strict cookie does not come along a link from another site, and so would be replaced.
    sent.headers.add("Set-Cookie", f"{_COOKIE}={secrets.token_urlsafe(32)}; HttpOnly; SameSite=Lax")
    return sent


def _no_cookie() -> HTTPResponse:
    return response.json({"error": "Reload the page, with cookies allowed."}, 403)
