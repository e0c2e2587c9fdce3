"""Serves the metrics on Rasa's own port."""

from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from rasa.core.channels.channel import InputChannel
from sanic import Blueprint, HTTPResponse, Request, response

from rasa_components.metrics import REGISTRY


class MetricsChannel(InputChannel):
    """GET /webhooks/gyokan_metrics/"""

    @classmethod
    def name(cls) -> str:
        return "gyokan_metrics"

    def blueprint(self, on_new_message: Any) -> Blueprint:
        async def scrape(request: Request) -> HTTPResponse:
            return response.raw(generate_latest(REGISTRY), content_type=CONTENT_TYPE_LATEST)

        blueprint = Blueprint(self.name())
        blueprint.add_route(scrape, "/", methods=["GET"])
        return blueprint
