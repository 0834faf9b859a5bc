"""What a new release inherits from the earlier ones of its home."""

from collections.abc import Iterator

import pyarrow as pa

from oncomart.warehouse.store.health import Lineage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.stored import DATABASE, open_database


def earlier_tables(home: Home, earlier: Lineage) -> Iterator[tuple[str, pa.Table]]:
    """Raw tables and their rows. Real and simulated releases are never compared.

    Each release carries the history before it, so the newest and the published one hold it all.
    """
    newest, published = earlier.newest, earlier.published
    if newest is None:
        return
    previous = published if published and published.is_simulated == newest.is_simulated else newest
    for release in {peer.release_id: peer for peer in (previous, newest)}.values():
        queries = {
            "raw.earlier_releases": "from history.releases",
            "raw.earlier_gene_scores": "from history.gene_scores",
        }
        if release == previous:
            queries["raw.previous_release"] = "from meta.release"
            queries["raw.previous_targets"] = "from scores.targets"
            queries["raw.previous_sources"] = "from meta.sources"
        with open_database(home.folder_of(release) / DATABASE) as connection:
            for table, query in queries.items():
                yield table, connection.sql(query).to_arrow_reader().read_all()
