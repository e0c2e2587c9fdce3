"""The lines that gyokan needs in an existing Rasa project."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from dialogue.errors import InputError
from dialogue.storage.files import files_in, reading
from gyokan.cli.yaml_text import YamlText
from gyokan.project import FIXED_REPLY, NLG_TYPE, REPLY_RESPONSE

_COMPLETER, _TOKENIZER, _RESTORER, _POLICY = (
    f"rasa_components.{name}"
    for name in ("ZeroAnaphoraCompleter", "JapaneseTokenizer", "CompletionRestorer", "KnowledgePolicy")
)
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


def adopt(project: Path, *, completer: bool, policy: bool) -> list[YamlText]:
    """The project's files as they should be. Nothing is written."""
    config = YamlText(project / "config.yml")
    _add_pipeline(config, completer=completer)
    if not policy:
        return [config]
    if not config.children("policies"):
        config.add("policies", _USUAL_POLICIES)
    if _POLICY not in _names(config, "policies"):
        config.add("policies", f"- name: {_POLICY}\n")
    endpoints = YamlText(project / "endpoints.yml")
    _add_nlg(endpoints)
    return [config, _with_reply(project, _intents_answered(config)), endpoints]


def with_policy_options(config: Path, options: Mapping[str, object]) -> str:
    with reading(config) as codec:
        content = yaml.safe_load(config.read_text(encoding=codec))
    policies = [policy for policy in content.get("policies") or [] if policy.get("name") == _POLICY]
    if not policies:
        raise InputError(f"{config} does not list {_POLICY}. Run `gyokan init` there first.")
    policies[0].update(options)
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False)


def _add_pipeline(config: YamlText, *, completer: bool) -> None:
    if not config.children("pipeline"):
        config.add("pipeline", _USUAL_PIPELINE)
    names = _names(config, "pipeline")
    # It cannot split Japanese. Any other tokenizer is the builder's own choice.
    if "WhitespaceTokenizer" in names:
        config.rename(names["WhitespaceTokenizer"], _TOKENIZER)
    elif not any("Tokenizer" in name for name in names):
        config.add("pipeline", f"- name: {_TOKENIZER}\n", before=int(_COMPLETER in names))
    if completer and _COMPLETER not in names:
        config.add("pipeline", f"- name: {_COMPLETER}\n", before=0)
    if completer and _RESTORER not in names:
        config.add("pipeline", f"- name: {_RESTORER}\n")


def _add_nlg(endpoints: YamlText) -> None:
    entry = endpoints.entry("nlg")
    if entry is None or not endpoints.children("nlg"):
        endpoints.add("nlg", f"type: {NLG_TYPE}\n")
    elif getattr(_field(entry[1], "type"), "value", None) != NLG_TYPE:
        endpoints.nest("nlg", f"type: {NLG_TYPE}\nresponses:\n")


def _with_reply(project: Path, intents: list[str]) -> YamlText:
    """The domain may be a folder, whose first file then gets what none of them has."""
    is_folder = not (project / "domain.yml").exists() and (project / "domain").is_dir()
    files = [
        YamlText(path) for path in files_in(project / ("domain" if is_folder else "domain.yml"), (".yml", ".yaml"))
    ]

    def listed(key: str) -> set[str]:
        nodes = (child for file in files for child in file.children(key))
        return {node.value[0][0].value if isinstance(node, yaml.MappingNode) else node.value for node in nodes}

    for intent in sorted(set(intents) - listed("intents")):
        files[0].add("intents", f"- {intent}\n")
    if REPLY_RESPONSE not in listed("responses"):
        files[0].add("responses", f"{REPLY_RESPONSE}:\n  - text: {FIXED_REPLY}\n")
    return files[0]


def _intents_answered(config: YamlText) -> list[str]:
    policy = next(
        item for item in config.children("policies") if getattr(_field(item, "name"), "value", None) == _POLICY
    )
    return [] if _field(policy, "intents") else ["chitchat"]


def _names(config: YamlText, key: str) -> dict[str, yaml.Node]:
    return {name.value: name for item in config.children(key) if (name := _field(item, "name"))}


def _field(node: yaml.Node, key: str) -> yaml.Node | None:
    return (
        next((value for name, value in node.value if name.value == key), None)
        if isinstance(node, yaml.MappingNode)
        else None
    )
