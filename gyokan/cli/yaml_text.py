"""Adding lines to a YAML file as text, so that its comments, quotes and layout stay as they are."""

from pathlib import Path
from textwrap import indent

import yaml

from dialogue.errors import InputError
from dialogue.storage.files import reading


class YamlText:
    def __init__(self, path: Path, default: str = "") -> None:
        self.path = path
        with reading(path):
            self.before = path.read_bytes().decode() if path.exists() else None
        self._newline = "\r\n" if "\r\n" in (self.before or "") else "\n"
        self._mark = "\ufeff" if (self.before or "").startswith("\ufeff") else ""
        self._original = self._text = (self.before or default).removeprefix("\ufeff").replace("\r\n", "\n")

    @property
    def after(self) -> str:
        if self.before is not None and self._text == self._original:
            return self.before
        return self._mark + self._text.replace("\n", self._newline)

    def entry(self, key: str) -> tuple[yaml.Node, yaml.Node] | None:
        """The nodes of a top-level key and its value."""
        try:
            root = yaml.compose(self._text, Loader=yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise InputError(f"{self.path} is not valid YAML: {error}") from error
        if root is not None and root.value != "" and (not isinstance(root, yaml.MappingNode) or root.flow_style):
            raise InputError(f"{self.path} must be a mapping with one top-level key a line.")
        return next(((name, value) for name, value in (root.value if root else ()) if name.value == key), None)

    def children(self, key: str) -> list[yaml.Node]:
        """A list's items, or a mapping's keys."""
        entry = self.entry(key)
        if entry is None or isinstance(entry[1], yaml.ScalarNode):
            return []
        return [child[0] if isinstance(child, tuple) else child for child in entry[1].value]

    def add(self, key: str, lines: str, *, before: int | None = None) -> None:
        """Add `lines` under `key`: before its child number `before`, or else after the last."""
        if not self._text.endswith("\n") and self._text:
            self._text += "\n"
        entry, children = self.entry(key), self.children(key)
        if entry is None:
            self._text += "\n" * bool(self._text.strip()) + f"{key}:\n{indent(lines, '  ')}"
        elif not children:
            self._replace(self._text.index(":", entry[0].end_mark.index) + 1, entry[1].end_mark.index, "")
            self._insert(self._line_end(entry[0].end_mark.index), indent(lines, "  "))
        else:
            value = self._as_block(key)
            children, margin = self.children(key), self._margin(value)
            if before is not None and before < len(children):
                self._insert(self._text.rfind("\n", 0, children[before].start_mark.index) + 1, indent(lines, margin))
            else:
                self._insert(self._line_end(_content_end(value) - 1), indent(lines, margin))

    def rename(self, node: yaml.Node, name: str) -> None:
        self._replace(node.start_mark.index, node.end_mark.index, name)

    def nest(self, key: str, lines: str) -> None:
        """Put `lines` first under `key`, and what was there one level deeper."""
        value = self._as_block(key)
        start, end = self._text.rfind("\n", 0, value.start_mark.index) + 1, self._line_end(_content_end(value) - 1)
        self._replace(start, end, indent(lines, self._margin(value)) + indent(self._text[start:end], "  "))

    def _as_block(self, key: str) -> yaml.Node:
        """Rewrite `[a, b]` or `{a: b}` with one child a line."""
        entry = self.entry(key)
        assert entry
        name, value = entry
        if not getattr(value, "flow_style", False):
            return value
        if "#" in self._text[name.end_mark.index : value.end_mark.index]:
            raise InputError(f"{self.path}: write `{key}` with one item a line, and run this again.")
        lines = [
            f"  {self._source(child[0])}: {self._source(child[1])}\n"
            if isinstance(child, tuple)
            else f"  - {self._source(child)}\n"
            for child in value.value
        ]
        self._insert(self._line_end(value.end_mark.index), "".join(lines))
        self._replace(name.end_mark.index, value.end_mark.index, ":")
        return self._as_block(key)

    def _source(self, node: yaml.Node) -> str:
        return self._text[node.start_mark.index : node.end_mark.index]

    def _margin(self, value: yaml.Node) -> str:
        first = value.value[0][0] if isinstance(value, yaml.MappingNode) else value
        line = self._text[self._text.rfind("\n", 0, first.start_mark.index) + 1 :]
        return line[: len(line) - len(line.lstrip(" "))]

    def _line_end(self, index: int) -> int:
        return self._text.find("\n", index) + 1 or len(self._text)

    def _insert(self, index: int, text: str) -> None:
        self._replace(index, index, text if self._text[:index].endswith("\n") else f"\n{text}")

    def _replace(self, start: int, end: int, text: str) -> None:
        self._text = self._text[:start] + text + self._text[max(start, end) :]


def _content_end(node: yaml.Node) -> int:
    """A block's own end mark lies after the comments that follow it, and those belong to the next key."""
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    children = (child for item in node.value for child in (item if isinstance(item, tuple) else [item]))
    return max(map(_content_end, children))
