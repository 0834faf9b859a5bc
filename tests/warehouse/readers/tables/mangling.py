"""Damage of the kinds that editors, spreadsheets and broken downloads do."""

from hypothesis import strategies as st

PIECES = [b"", b"\n", b"\r", b",", b"\t", b";", b'"', b"#", b" ", b"-", b"0", b"\xe9", b"\0"]
PIECES += [b"NA", b"inf", b"1e99", b"9" * 25, b"x", "é".encode(), b"(", b"=", b"|", b"."]


@st.composite
def mangled(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        length = draw(st.sampled_from([0, 1, 1, 4, 20, len(data)]))
        data = data[:start] + draw(st.sampled_from(PIECES)) + data[start + length :]
    return data
