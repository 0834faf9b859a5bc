"""Writes the data dictionary from the dbt project's YAML: `make dictionary`."""

from oncomart.warehouse.build.project import PUBLISHED_SCHEMAS
from tests.support import ROOT, project

PAGE = ROOT / "docs" / "dictionary.md"
OPENING = """# Data dictionary

Every published table and column. The same text is in the database as comments.
`make dictionary` writes this page from the dbt project's YAML. Missing is always NULL.
"""


def render(parsed):
    tables = dict(sorted(parsed.published.items()))
    lines = [OPENING]
    for schema in PUBLISHED_SCHEMAS:
        names = [name for name in tables if name.startswith(f"{schema}.")]
        links = [f"[{name.split('.')[1]}](#{name.replace('.', '')})" for name in names]
        lines += [f"- **{schema}**: {', '.join(links)}"] if links else []
    for name, table in tables.items():
        lines += ["", f"## {name}", "", _flat(table.description), ""]
        lines += ["| Column | Meaning |", "|---|---|"]
        lines += [f"| `{c.name}` | {_flat(c.description)} |" for c in table.columns.values()]
    return "\n".join(lines) + "\n"


def _flat(text):
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(render(project()))
