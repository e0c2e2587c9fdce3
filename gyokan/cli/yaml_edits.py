"""Texts that may be a YAML file with one change, the tidiest first. The caller checks each by reading it."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import Any

import yaml
from yaml.composer import Composer


class _Loader(Composer, yaml.CSafeLoader):
    """Composes in Python, so that an alias gets a node at its own place and not its anchor's."""

    def __init__(self, text: str) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        node = super().compose_node(parent, index)
        is_alias = isinstance(event, yaml.AliasEvent)
        return yaml.ScalarNode("alias", "*", event.start_mark, event.end_mark) if is_alias else node


def load(text: str) -> Any:
    return yaml.load(text, Loader=yaml.CSafeLoader)


def with_lines(text: str, key: str, lines: str, before: int | None) -> Iterator[str]:
    """`lines` go under the top-level `key`, before its item number `before` or at the end."""
    if (entry := _entry(_root(text), key)) is None:
        yield from _with_key(text, f"{key}:\n{indent(lines, '  ')}")
        return
    name, value = entry
    if isinstance(value, yaml.ScalarNode) or not value.value:
        emptied = text[: _after_colon(text, name)] + text[max(value.end_mark.index, _after_colon(text, name)) :]
        yield _insert(emptied, _line_end(emptied, name.end_mark.index), indent(lines, _margin(name) + "  "))
    elif value.flow_style:
        items = ", ".join(map(_in_flow, load(lines))) if lines.startswith("-") else _in_flow(load(lines))[1:-1]
        if before is None:
            yield _splice(text, _content_end(_children(value)[-1]), f", {items}")
        else:
            yield _splice(text, value.value[before].start_mark.index, f"{items}, ")
    else:
        starts = [_item_start(text, item) for item in value.value]
        lines = indent(lines, re.split("[^ ]", text[starts[0] :], maxsplit=1)[0])
        if before is None:
            yield _insert(text, _line_end(text, _content_end(value) - 1), lines)
        # A block of text that ends the file would gain a line break, and a mapping's order does not matter.
        yield _insert(text, starts[before or 0], lines)


def with_field(text: str, key: str, number: int, field: str, value: str) -> Iterator[str]:
    """`field` is set in item `number` of the list under `key`."""
    entry = _entry(_root(text), key)
    if entry is None or not isinstance(entry[1], yaml.SequenceNode):
        return
    item = entry[1].value[number]
    if old := _entry(item, field):
        end = len(text[: old[1].end_mark.index].rstrip())
        yield f"{text[: _after_colon(text, old[0])]} {value}{text[max(end, _after_colon(text, old[0])) :]}"
    elif isinstance(item, yaml.MappingNode):
        last = _content_end(_children(item)[-1])
        if item.flow_style:
            yield _splice(text, last, f", {field}: {value}")
        else:
            yield _insert(text, _line_end(text, last - 1), f"{_margin(item.value[0][0])}{field}: {value}\n")


def nested(text: str, key: str, lines: str) -> Iterator[str]:
    """`lines` go under `key`, and the last of them takes its old value, with any anchor."""
    if entry := _entry(_root(text), key):
        start, end = _after_colon(text, entry[0]), _line_end(text, _content_end(entry[1]) - 1)
        first, newline, rest = text[start:end].partition("\n")
        inner = indent(lines, _margin(entry[0]) + "  ")
        yield f"{text[:start]}\n{inner}{first}{newline}{indent(rest, '  ')}{text[end:]}"


def _with_key(text: str, lines: str) -> Iterator[str]:
    root = _root(text)
    if root is not None and (isinstance(root, yaml.ScalarNode) or not root.value):
        text, root = text[: root.start_mark.index] + text[root.end_mark.index :], None
    lines = indent(lines, _margin(root.value[0][0]) if root else "")
    closing = re.search(r"^\.\.\.(?!\S)", text, re.MULTILINE)
    yield _insert(text, closing.start() if closing else len(text), "\n" * bool(text.strip()) + lines)
    if root:
        yield _insert(text, _item_start(text, root.value[-1]), lines)


def _root(text: str) -> Any:
    return _Loader(text).get_single_node()


def _entry(node: yaml.Node | None, key: str) -> tuple[yaml.Node, Any] | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next(((name, value) for name, value in pairs if name.value == key), None)


def _children(node: yaml.Node) -> list[yaml.Node]:
    return [child for item in node.value for child in (item if isinstance(item, tuple) else [item])]


def _content_end(node: yaml.Node) -> int:
    """A block's own end mark lies after the comments that follow it, and those belong to the next key."""
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    return _content_end(_children(node)[-1])


def _item_start(text: str, item: yaml.Node | tuple[yaml.Node, yaml.Node]) -> int:
    """Where the line of a mapping's key, or of a list item's dash, starts. A dash may stand on a line of its own."""
    start = text.rfind("\n", 0, (item[0] if isinstance(item, tuple) else item).start_mark.index) + 1
    while start and not isinstance(item, tuple) and not text[start:].lstrip(" ").startswith("-"):
        start = text.rfind("\n", 0, start - 1) + 1
    return start


def _in_flow(data: object) -> str:
    dumped = yaml.safe_dump([data], default_flow_style=True, allow_unicode=True, sort_keys=False, width=1 << 20)
    return dumped.strip()[1:-1]


def _margin(node: yaml.Node) -> str:
    return " " * int(node.start_mark.column)


def _after_colon(text: str, name: yaml.Node) -> int:
    return text.find(":", name.end_mark.index) + 1


def _line_end(text: str, index: int) -> int:
    return text.find("\n", index) + 1 or len(text)


def _insert(text: str, index: int, lines: str) -> str:
    return _splice(text, index, lines if index == 0 or text[index - 1] == "\n" else f"\n{lines}")


def _splice(text: str, index: int, added: str) -> str:
    return text[:index] + added + text[index:]
