"""All that replies are made from: built from its options, stored as folders, and loaded from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dialogue.safety.gate import Gate
from dialogue.safety.verdict import ALARMS
from gyokan.options import require
from gyokan.project import KNOWLEDGE_FOLDER
from gyokan.selection_model import SelectionModel, own_selection, selection_key
from knowledge.answers.common_sense import CommonSense
from knowledge.base import KnowledgeBase
from knowledge.building.build import build_cached, build_key
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.interface import Generator
from knowledge.graph.base import FactGraph
from knowledge.persona import Persona
from knowledge.responder import Responder
from knowledge.selection.selector import DEFAULT_TOP
from knowledge.sources.listing import STARTER, Sources
from knowledge.vectors import WEIGHTS

if TYPE_CHECKING:
    from knowledge.graph.neo4j import Neo4jGraph

_GENERATOR_FOLDER, _SELECTION_FOLDER = "generator", "selection"
FOLDERS = (KNOWLEDGE_FOLDER, _GENERATOR_FOLDER, _SELECTION_FOLDER)


@dataclass(frozen=True)
class ReplyOptions:
    """What KnowledgePolicy and gyokan.Responder both take."""

    facts: object = STARTER
    dialogues: object = STARTER
    tables: object = None
    bot_name: str | None = None
    bot_description: str | None = None
    top_facts: int = DEFAULT_TOP
    selection_model: str | Path | None = None
    generator_model: str | Path | None = None
    fine_tune_generator: bool = False
    self_harm_response: bool = True
    emergency_response: bool = True
    harm_response: bool = True
    safety_phrases: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        require(1 <= self.top_facts <= 200, f"`top_facts` is {self.top_facts}. It must be from 1 to 200.")
        self.persona()
        for alarm, phrases in (self.safety_phrases or {}).items():
            require(alarm in ALARMS, f"`safety_phrases` has no `{alarm}`. Its keys are {', '.join(ALARMS)}.")
            require(
                isinstance(phrases, list) and all(isinstance(phrase, str) and phrase.strip() for phrase in phrases),
                f"`safety_phrases: {alarm}` must be a list of text, such as [a, b]. Put quotes round a number.",
            )

    @property
    def has_own_generator(self) -> bool:
        return bool(self.generator_model) or self.fine_tune_generator

    def persona(self) -> Persona:
        return Persona(self.bot_name, self.bot_description)

    def gate(self) -> Gate:
        switches = (self.self_harm_response, self.emergency_response, self.harm_response)
        answered = [alarm for alarm, is_on in zip(ALARMS, switches, strict=True) if is_on]
        return Gate(answered=answered, phrases=self.safety_phrases)

    def key(self) -> str:
        """Changes when `build` would give something else."""
        keys = [build_key(self._sources())]
        if self.selection_model:
            keys.append(selection_key(Path(self.selection_model)))
        if self.has_own_generator:
            from training.generator.fine_tuning import generator_key

            keys.append(generator_key(self._generator_start()))
        return " ".join(keys)

    def build(self, cache: Path) -> dict[str, Path]:
        """Some of FOLDERS, by name. They are made in `cache`, unless they are there already."""
        sources = self._sources()
        built = {KNOWLEDGE_FOLDER: build_cached(sources, cache)}
        if self.selection_model:
            built[_SELECTION_FOLDER] = own_selection(Path(self.selection_model), cache=cache)
        if self.has_own_generator:
            from training.generator.fine_tuning import own_generator

            tuning = (sources, built[KNOWLEDGE_FOLDER]) if self.fine_tune_generator else None
            built[_GENERATOR_FOLDER] = own_generator(self._generator_start(), tuning, cache=cache)
        return built

    def _sources(self) -> Sources:
        return Sources.named(facts=self.facts, dialogues=self.dialogues, tables=self.tables)

    def _generator_start(self) -> Path | None:
        return Path(self.generator_model) if self.generator_model else None


class Bundle:
    """Needs nothing from `folders` once it has loaded. `generator` is the builder's own, if they have one."""

    def __init__(self, options: ReplyOptions, folders: Mapping[str, Path], *, device: str | None = None) -> None:
        self.base = KnowledgeBase(folders[KNOWLEDGE_FOLDER])
        self.gate = options.gate()
        self._selection = SelectionModel(folders[_SELECTION_FOLDER] if options.selection_model else WEIGHTS)
        self.generator: Generator | None = None
        if options.has_own_generator:
            self.generator = BuiltinGenerator(folders[_GENERATOR_FOLDER], device=device)
        self._top, self._persona = options.top_facts, options.persona()

    def responder(
        self, generator: Generator, *, graph: "Neo4jGraph | None" = None, responses: Mapping[str, str] | None = None
    ) -> Responder:
        """`graph` is a copy of the bundle's own in another store."""
        facts: FactGraph = self.base.graph if graph is None else graph
        common_sense = CommonSense(facts, self._selection.riddle_solver(facts))
        return Responder(
            selector=self._selection.selector(facts, self.base.prototypes),
            generator=generator,
            gate=self.gate,
            responses=responses,
            top=self._top,
            tables=self.base.tables,
            rows=graph,
            persona=self._persona,
            common_sense=common_sense if isinstance(generator, BuiltinGenerator) else None,
        )
