"""The options in the `nlg:` block of endpoints.yml, which never reach a model archive."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_config_file

from dialogue.errors import InputError
from gyokan.generators import GeneratorOptions
from gyokan.options import require
from knowledge.graph.neo4j import Neo4jAddress
from rasa_components.options import read_options, shown_by_rasa

OWNER = "KnowledgeNLG (endpoints.yml)"


@dataclass(frozen=True)
class NlgOptions:
    send_facts: bool = False
    timeout: float = 5.0
    max_waiting: int = 256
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
