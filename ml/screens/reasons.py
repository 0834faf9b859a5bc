"""What the analyses of screens say when they cannot answer."""


def too_few_lines(needed: int, found: int, holder: str = "the release") -> str:
    return f"{needed} distinct cell lines with a usable screen are needed, and {holder} has {found}"
