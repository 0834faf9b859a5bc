"""Writes the data dictionary from the dbt project's YAML: `make dictionary`."""

from oncomart.warehouse.build.project import PUBLISHED_SCHEMAS
from tests.support import ROOT, project

PAGE = ROOT / "docs" / "dictionary.md"
OPENING = """# Data dictionary

Every published table and column. The same text is in the database as comments.
`make dictionary` writes this page from the dbt project's YAML. Missing is always NULL.
"""


def render(parsed):
    tables = sorted((n for n in parsed.nodes.values() if n.is_published), key=lambda n: n.name)
    lines = [OPENING]
    for schema in PUBLISHED_SCHEMAS:
        names = [table.name for table in tables if table.name.startswith(f"{schema}.")]
        links = [f"[{name.split('.')[1]}](#{name.replace('.', '')})" for name in names]
        lines.append(f"- **{schema}**: {', '.join(links)}")
    for table in tables:
        lines += ["", f"## {table.name}", "", _flat(table.description), ""]
        lines += ["| Column | Meaning |", "|---|---|"]
        lines += [
            f"| `{name}` | {_flat(text)} |" for name, text in table.column_descriptions.items()
        ]
    return "\n".join(lines) + "\n"


def _flat(text):
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(render(project()))
