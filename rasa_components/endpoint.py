"""The options in the `nlg:` block of endpoints.yml, which never reach a model archive."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_config_file

from dialogue.errors import InputError
from gyokan.options import require
from knowledge.generation.interface import Generator
from knowledge.graph.neo4j import Neo4jAddress
from rasa_components.options import read_options, shown_by_rasa

OWNER = "KnowledgeNLG (endpoints.yml)"


@dataclass(frozen=True)
class GeneratorOptions:
    type: Literal["builtin", "transformers", "openai"] = "builtin"
    model: str | None = None
    device: str | None = None
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    prompt: str | None = None
    concurrency: int | None = None

    def __post_init__(self) -> None:
        require(self.type == "builtin" or bool(self.model), f"a generator of type `{self.type}` needs `model`.")
        require(
            self.type != "openai" or bool(self.url), "a generator of type `openai` needs `url`. There is no default."
        )
        require(self.type == "openai" or not self.url, "a generator with `url` needs `type: openai`.")
        require(
            self.type != "builtin" or not self.model, "a generator with `model` needs `type: transformers` or `openai`."
        )
        require(self.concurrency is None or self.concurrency > 0, "`concurrency` must be at least 1.")

    def workers(self) -> int:
        """How many replies may be in the making at once."""
        if self.type != "builtin":
            return self.concurrency or 8
        # A GPU takes them as one batch. On a CPU each takes a core, and Rasa needs one too.
        on_cpu = self.device in (None, "cpu")
        return self.concurrency or (min(max((os.cpu_count() or 1) - 1, 1), 4) if on_cpu else 32)

    def build(self) -> Generator:
        """Each is imported only if chosen, since they are slow to import."""
        if self.type == "builtin":
            from knowledge.generation.builtin.generator import BuiltinGenerator

            return BuiltinGenerator(device=self.device)
        from knowledge.generation.chat.prompt import Prompt

        prompt = Prompt.read(Path(self.prompt)) if self.prompt else Prompt.read()
        if self.type == "transformers":
            from knowledge.generation.chat.local_model import ChatModelGenerator

            return ChatModelGenerator(str(self.model), prompt=prompt, device=self.device)
        from knowledge.generation.chat.server import ChatServerGenerator

        return ChatServerGenerator(url=str(self.url), model=str(self.model), api_key=self.api_key, prompt=prompt)


@dataclass(frozen=True)
class NlgOptions:
    send_facts: bool = False
    timeout: float = 5.0
    max_waiting: int = 32
    neo4j: dict[str, Any] | None = field(default=None, repr=False)
    generator: dict[str, Any] | None = field(default=None, repr=False)
    responses: dict[str, Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        require(self.timeout > 0, "`timeout` must be above 0 seconds.")
        require(self.max_waiting > 0, "`max_waiting` must be at least 1.")

    def generator_options(self) -> GeneratorOptions:
        return read_options(GeneratorOptions, self.generator or {}, owner=f"{OWNER}, generator")

    def neo4j_address(self) -> Neo4jAddress | None:
        if self.neo4j is None:
            return None
        with shown_by_rasa(OWNER):
            require("url" in self.neo4j, "`neo4j` needs `url`, such as bolt://localhost:7687.")
        return read_options(Neo4jAddress, {**_credentials(os.environ), **self.neo4j}, owner=f"{OWNER}, neo4j")


def neo4j_address_in(endpoints: Path) -> Neo4jAddress | None:
    """Read by Rasa, so that its variables are expanded as they are for the bot."""
    try:
        return NlgOptions(neo4j=(read_config_file(endpoints).get("nlg") or {}).get("neo4j")).neo4j_address()
    except RasaException as error:
        raise InputError(str(error)) from error


def _credentials(environment: Mapping[str, str]) -> dict[str, str]:
    names = {"username": "NEO4J_USERNAME", "password": "NEO4J_PASSWORD"}
    return {option: environment[name] for option, name in names.items() if name in environment}
