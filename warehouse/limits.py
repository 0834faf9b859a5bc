"""How large an input may be. Each limit stands well above real data; docs/inputs.md lists them."""

MIB = 2**20
GIB = 2**30

MAX_COLUMNS = 250_000
"""A matrix of all annotated genes has about 60,000 columns."""

MAX_LINE_BYTES = 16 * MIB
"""A row of 60,000 numbers at full precision takes 1.2 MiB."""

MAX_PREAMBLE_LINES = 10_000
"""Titles and comments above a header. A MAF that lists every contig has a few thousand."""

MAX_INPUT_BYTES = 64 * GIB
"""One file after decompression. The guide matrix of a whole DepMap release takes 3.5 GB."""

MAX_EXPANSION = 500
"""Decompressed over compressed size. Only a nearly empty matrix comes close; see below."""

EXPANSION_ALLOWANCE_BYTES = 512 * MIB
"""Up to this size a file may expand by any factor. A matrix of mutations takes about 140 MB."""

MAX_WORKBOOK_BYTES = 256 * MIB
"""A workbook after decompression. It is read whole, and is meant for lists, not matrices."""

MAX_WORKBOOK_CELLS = 20_000_000
"""From A1 to a sheet's last cell: 20,000 genes with 1,000 properties."""

MAX_FOLDER_FILES = 50_000
"""What `oncomart init` looks through. A cohort of 10,000 tumours has a VCF and an index each."""
