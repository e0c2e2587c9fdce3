"""The lines that gyokan needs in an existing Rasa project."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from dialogue.errors import InputError
from gyokan.cli.obstacles import hiding_notes, require_rasa_3, rival_notes, version_notes
from gyokan.cli.project_files import component_names, domain_files, yaml_file
from gyokan.cli.yaml_text import YamlText
from gyokan.project import FIXED_REPLY, NLG_TYPE, REPLY_RESPONSE

_COMPLETER, _TOKENIZER, _RESTORER, _POLICY, _LOOKUP = (
    f"rasa_components.{name}"
    for name in (
        "ZeroAnaphoraCompleter",
        "JapaneseTokenizer",
        "CompletionRestorer",
        "KnowledgePolicy",
        "JapaneseLookupExtractor",
    )
)
_IMPORTER = "rasa_components.KnowledgeImporter"
_SMALL_TALK = "chitchat"
# What Rasa would have chosen for a section that was left empty.
_USUAL_PIPELINE = """- name: RegexFeaturizer
  use_word_boundaries: false
- name: LexicalSyntacticFeaturizer
- name: CountVectorsFeaturizer
- name: CountVectorsFeaturizer
  analyzer: char_wb
  min_ngram: 1
  max_ngram: 4
- name: DIETClassifier
  epochs: 100
  constrain_similarities: true
- name: EntitySynonymMapper
- name: ResponseSelector
  epochs: 100
  constrain_similarities: true
- name: FallbackClassifier
  threshold: 0.3
  ambiguity_threshold: 0.1
"""
_USUAL_POLICIES = """- name: MemoizationPolicy
- name: RulePolicy
- name: UnexpecTEDIntentPolicy
  max_history: 5
  epochs: 100
- name: TEDPolicy
  max_history: 5
  epochs: 100
  constrain_similarities: true
"""


@dataclass(frozen=True)
class Adoption:
    """The files that change, as they should be, and what the builder should know. Nothing is written yet."""

    files: list[YamlText]
    notes: list[str]


def adopt(project: Path, domain_path: Path | None, *, completer: bool, policy: bool) -> Adoption:
    config, domain = YamlText(yaml_file(project, "config")), domain_files(domain_path)
    require_rasa_3(project, config, domain)
    files, notes = [config], [*version_notes(domain), *hiding_notes(project)]
    _add_pipeline(config, completer=completer)
    notes += _mend_regexes(config)
    if policy:
        if not domain:
            raise InputError(f"{project} has no domain.yml, and no domain under data/. Name it with --domain.")
        intents = _add_policy(config)
        _add_reply(domain, [] if intents else [_SMALL_TALK])
        files += [domain[0], _with_nlg(YamlText(yaml_file(project, "endpoints")))]
        notes += rival_notes(project, intents or [_SMALL_TALK])
    changed = [file for file in files if file.steps]
    if stuck := [str(file.path) for file in changed if file.failed]:
        steps = "".join(f"\n# {file.path}\n" + "\n".join(file.steps) for file in changed)
        raise InputError(
            f"Nothing was written, since {' and '.join(stuck)} could not be edited without changing something else. "
            f"An alias or an unusual layout can cause that. Make these changes by hand, in order:\n{steps}"
        )
    return Adoption(changed, notes)


def with_policy_options(path: Path, options: Mapping[str, object]) -> str:
    config = YamlText(path)
    if _POLICY not in (names := component_names(config, "policies")):
        raise InputError(f"{path} does not list {_POLICY}. Run `gyokan init` there first.")
    config.data["policies"][names.index(_POLICY)].update(options)
    return yaml.safe_dump(config.data, allow_unicode=True, sort_keys=False)


def _add_pipeline(config: YamlText, *, completer: bool) -> None:
    if not config.get("pipeline", list):
        config.add("pipeline", _USUAL_PIPELINE)
    names = component_names(config, "pipeline")
    # It cannot split Japanese. Any other tokenizer is the builder's own choice.
    if "WhitespaceTokenizer" in names:
        config.set("pipeline", names.index("WhitespaceTokenizer"), "name", _TOKENIZER)
    elif not any("tokeniz" in name.lower() or "tokenis" in name.lower() for name in names):
        config.add("pipeline", f"- name: {_TOKENIZER}\n", before=int(_has(names, _COMPLETER)))
    if completer and not _has(names, _COMPLETER):
        config.add("pipeline", f"- name: {_COMPLETER}\n", before=0)
    if completer and not _has(names, _RESTORER):
        config.add("pipeline", f"- name: {_RESTORER}\n")


def _mend_regexes(config: YamlText) -> Iterator[str]:
    """Japanese has no spaces, so a lookup that waits for a word boundary never matches."""
    for number, name in enumerate(component_names(config, "pipeline")):
        options = config.data["pipeline"][number]
        matters = options.get("use_lookup_tables", True) and options.get("use_word_boundaries", True)
        if name in ("RegexFeaturizer", "RegexEntityExtractor") and matters:
            config.set("pipeline", number, "use_word_boundaries", "false")
            if name == "RegexEntityExtractor":
                yield f"{name} finds テレビ in テレビ台, and misses ﾃﾚﾋﾞ. {_LOOKUP} matches lookups as Japanese needs."


def _add_policy(config: YamlText) -> list[str]:
    """Returns the intents that the builder has listed for it."""
    if not config.get("policies", list):
        config.add("policies", _USUAL_POLICIES)
    if not _has(component_names(config, "policies"), _POLICY):
        config.add("policies", f"- name: {_POLICY}\n")
        _add_importer(config)
    return next(item.get("intents") or [] for item in config.data["policies"] if _has([item["name"]], _POLICY))


def _add_importer(config: YamlText) -> None:
    """A bot's own importer stays alone, since a second would load the data twice."""
    names = component_names(config, "importers")
    if not names:
        config.add("importers", f"- name: {_IMPORTER}\n")
    elif "RasaFileImporter" in names:
        config.set("importers", names.index("RasaFileImporter"), "name", _IMPORTER)


def _add_reply(domain: list[YamlText], intents: list[str]) -> None:
    """The domain's first file gets what none of its files has."""
    items = [item for file in domain for item in file.get("intents", list)]
    listed = {name for item in items for name in (item if isinstance(item, dict) else [str(item)])}
    for intent in sorted(set(intents) - listed):
        domain[0].add("intents", f"- {intent}\n")
    if not any(REPLY_RESPONSE in file.get("responses", dict) for file in domain):
        domain[0].add("responses", f"{REPLY_RESPONSE}:\n  - text: {FIXED_REPLY}\n")


def _with_nlg(endpoints: YamlText) -> YamlText:
    nlg = endpoints.get("nlg", dict)
    if not nlg:
        endpoints.add("nlg", f"type: {NLG_TYPE}\n")
    elif not _has([str(nlg.get("type"))], NLG_TYPE):
        endpoints.nest("nlg", f"type: {NLG_TYPE}\n", "responses")
    return endpoints


def _has(names: list[str], component: str) -> bool:
    """By its short name, or by its module's."""
    package, _, short = component.partition(".")
    return any(name.startswith(f"{package}.") and name.endswith(f".{short}") for name in names)
