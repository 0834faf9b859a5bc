"""YAML as plain text values, so that a subtype `NO` or a release `24.10` stays as it was typed."""

from pathlib import Path
from typing import Any

import yaml

from oncomart.warehouse.errors import InputError

# A manifest that lists 5,000 VCF files one by one takes about half of these.
MAX_BYTES = 1_000_000
MAX_VALUES = 100_000
# The deepest real value, a column of a properties file, lies at depth 5.
MAX_DEPTH = 20


class Entries(dict[str, Any]):
    """A mapping that knows the line of each key."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}


def read_yaml(path: Path) -> Any:
    """Text, None, lists and `Entries`."""
    if not path.is_file():
        raise InputError(path, "no such manifest. `oncomart init DIR` writes DIR/release.yml")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(path, f"a manifest is at most {MAX_BYTES:,} bytes. Use globs for lists")
    content = path.read_bytes()
    try:
        depth = 0
        for event in yaml.parse(content, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            _check_depth(path, depth)
        root = yaml.compose(content, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        advice = "Indent with spaces, and quote a value that starts with * or holds : or {"
        if "\N{NO-BREAK SPACE}".encode() in content:
            advice = "The file holds a no-break space, as pasted text often does. Type a plain one"
        raise InputError(path, f"not valid YAML: {error.problem}. {advice}", line) from error
    except yaml.YAMLError as error:
        raise InputError(path, "not UTF-8 text. Save it as UTF-8") from error
    return None if root is None else _Values(path).of(root, 0)


def _check_depth(path: Path, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(path, f"values are nested more than {MAX_DEPTH} deep")


class _Values:
    """Walks the nodes, counting them because aliases can multiply a small file."""

    def __init__(self, path: Path) -> None:
        self.path, self.count = path, 0

    def of(self, node: yaml.Node, depth: int) -> Any:
        self.count += 1
        _check_depth(self.path, depth)
        if self.count > MAX_VALUES:
            raise InputError(self.path, f"a manifest holds at most {MAX_VALUES:,} values")
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self.of(item, depth + 1) for item in node.value]
        entries = Entries()
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(self.path, "a key must be text. Quote a value with {{ }}", line)
            if key.value in entries:
                raise InputError(self.path, f"`{key.value}` stands twice. Keep one", line)
            entries[key.value], entries.lines[key.value] = self.of(value, depth + 1), line
        return entries
