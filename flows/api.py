"""oncomart for notebooks and scripts. Analyses are imported when they are first called."""

from __future__ import annotations

import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oncomart.warehouse.errors import OncomartError, suggestion
from oncomart.warehouse.quoting import qualified
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.tables import published_tables

if TYPE_CHECKING:
    import pandas as pd

    from oncomart.flows.classify import Classification
    from oncomart.flows.compare import Comparison
    from oncomart.flows.compare_tumours import TumourComparison
    from oncomart.flows.genes import GeneList

AnyPath = str | PathLike[str]


def refresh(
    manifest: AnyPath,
    home: AnyPath | None = None,
    *,
    threads: int | None = None,
    memory: str | None = None,
    dask: str | None = None,
    group: str | None = None,
) -> Release:
    """Build, test and publish a release, as `oncomart refresh` does, and open it.

    The work runs in a process of its own, because dbt and Prefect take over the environment,
    the working folder and the signals of theirs.
    """
    folder = _home(home).folder
    options = {"home": folder, "threads": threads, "memory": memory, "dask": dask, "group": group}
    command = [sys.executable, "-P", "-m", "oncomart.flows", "refresh"]
    command += [f"--{name}={value}" for name, value in options.items() if value is not None]
    command += ["--", str(Path(manifest).expanduser())]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    failure: list[str] = []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True, **pipes) as process:
        try:
            for line in process.stdout or ():
                if failure or line.lower().startswith("error: "):
                    failure.append(line)
                else:
                    print(line, end="", flush=True)
        except BaseException:
            process.send_signal(signal.SIGTERM)
            process.communicate()
            raise
    if process.returncode:
        message = "".join(failure).partition(": ")[2].strip()
        raise OncomartError(message or f"the refresh ended with status {process.returncode}")
    return Release(folder)


def open(home: AnyPath | None = None) -> Release:
    """The published release of a home. By default, $ONCOMART_HOME or else ./oncomart-data."""
    return Release(home)


@dataclass(frozen=True, repr=False)
class Gene:
    scores: pd.Series
    """Its row of `scores.targets`, which is empty if no analysis scored the gene."""
    card: str
    """What `oncomart gene` prints."""

    def __repr__(self) -> str:
        return self.card


class Release:
    """Each method reads the release that is published when it is called, and changes nothing."""

    def __init__(self, home: AnyPath | None = None) -> None:
        self._home = _home(home)
        self._home.database()
        self.home = self._home.folder

    def __repr__(self) -> str:
        release = self.table("meta.release").iloc[0]
        kind = "simulated release" if release["is_simulated"] else "release"
        return f"<oncomart {kind} {release['release_id']} in {self.home}>"

    def sql(self, query: str, parameters: Iterable[Any] | Mapping[str, Any] = ()) -> pd.DataFrame:
        """The rows of a query. `parameters` fill its `?` or `$name` marks, and stay values."""
        values = parameters if isinstance(parameters, Mapping) else list(parameters)
        with self._home.connect(sealed=False) as connection:
            return connection.execute(query, values).df()

    def tables(self) -> list[str]:
        with self._home.connect(sealed=False) as connection:
            return [f"{table.schema}.{table.name}" for table in published_tables(connection)]

    def table(self, name: str) -> pd.DataFrame:
        """A whole table, such as `scores.targets`."""
        self._require(name)
        return self.sql(f"from {qualified(name)}")

    def _require(self, table: str) -> None:
        if table not in (names := self.tables()):
            raise OncomartError(f"this release has no table `{table}`. {suggestion(table, names)}")

    def gene(self, name: str) -> Gene:
        """One gene's scores and evidence, by its symbol, an old symbol or an ID."""
        import pandas as pd

        from oncomart.warehouse.report.card import gene_card
        from oncomart.warehouse.report.lookup import find_gene
        from oncomart.warehouse.report.queries import Published

        with self._home.connect(sealed=False) as connection:
            gene_id = find_gene(connection, name)["gene_id"]
            rows = connection.execute("from scores.targets where gene_id = ?", [gene_id]).df()
            card = gene_card(Published(connection), gene_id).text()
        return Gene(rows.iloc[0] if len(rows) else pd.Series(), card)

    def genes(self, genes: AnyPath | Iterable[str], **options: Any) -> GeneList:
        """The scores or gene sets of a list or file of genes, as `oncomart genes` gives them."""
        from oncomart.flows.genes import look_up

        return look_up(genes, self.home, **options)

    def altered_genes(self, subtype: str = "all") -> pd.DataFrame:
        """How often each gene is mutated, amplified, deleted or fused, the most often first."""
        genes = self.table("scores.altered_genes")
        if subtype not in (known := sorted(set(genes["subtype"]))):
            advice = suggestion(subtype, known) if known else "It has no tumours."
            raise OncomartError(f"this release has no altered gene in `{subtype}`. {advice}")
        return genes[genes["subtype"] == subtype].sort_values("rank", ignore_index=True)

    def matrix(self, kind: str = "gene_effect") -> pd.DataFrame:
        """Cell lines by genes, with NaN where nothing was measured."""
        from oncomart.flows.matrices import matrix

        with self._home.connect(sealed=False) as connection:
            return matrix(connection, kind)

    def drivers(self, subtype: str = "all") -> pd.DataFrame:
        """A subtype's driver genes, commonest first. `all` is the whole cohort."""
        self._require("scores.mutated_genes")
        known = list(self.sql("select distinct subtype from scores.mutated_genes")["subtype"])
        if subtype not in known:
            raise OncomartError(
                f"no calls are of subtype `{subtype}`. {suggestion(subtype, known)}"
            )
        query = "from scores.mutated_genes where subtype = ? and is_driver order by rank"
        return self.sql(query, [subtype])

    def compare(self, **groups: Any) -> Comparison:
        """Tests every gene between two groups of lines, as `oncomart compare` does."""
        from oncomart.flows.compare import compare

        return compare(self.home, **groups)

    def compare_tumours(self, **groups: Any) -> TumourComparison:
        """What differs between two groups of donors, as `oncomart compare-tumours` finds it."""
        from oncomart.flows.compare_tumours import compare_tumours

        return compare_tumours(self.home, **groups)

    def classify(self, files: AnyPath | Iterable[AnyPath], **options: Any) -> Classification:
        """The subtype of each tumour in these files, as `oncomart classify` gives it."""
        from oncomart.flows.classify import classify

        return classify(files, self.home, **options)


def _home(home: AnyPath | None) -> Home:
    return Home(None if home is None else Path(home))
