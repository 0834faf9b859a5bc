"""The genome builds that oncomart knows, by the names that people give them."""

BUILDS = {
    **dict.fromkeys(("37", "hg19", "grch37", "b37"), "GRCh37"),
    **dict.fromkeys(("38", "hg38", "grch38"), "GRCh38"),
}
