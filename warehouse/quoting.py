"""Text in SQL, for the statements that take no parameters."""


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def qualified(table: str) -> str:
    """A table's name with its schema, such as `core.genes`."""
    return ".".join(map(identifier, table.split(".", 1)))
