"""The ways in which a file goes bad."""


def _flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGE = {
    "cut": lambda content: content[: len(content) // 2],
    "emptied": lambda content: b"",
    "flipped": _flipped,
    "deleted": None,
}


def harm(path, kind):
    content = path.read_bytes()
    path.unlink()
    if change := DAMAGE[kind]:
        path.write_bytes(change(content))
