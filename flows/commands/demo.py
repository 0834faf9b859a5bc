"""`oncomart demo`."""

import sys
import tempfile
from pathlib import Path

from oncomart.flows.commands.options import DebugOption, HomeOption, ThreadsOption, writing_to
from oncomart.flows.commands.report import report
from oncomart.warehouse.store.home import Home

ANSWERS = {
    "Can I trust this gene's CRISPR profile? The most and least trusted": """
        select symbol, confidence, guide_consistency_mean, score_consistency, top_feature
        from scores.gene_confidence
        qualify least(rank() over (order by confidence), rank() over (order by -confidence)) <= 3
        order by confidence desc
    """,
    "Is this a cancer gene? The likeliest that are not labelled": """
        select symbol, probability from scores.cancer_genes
        where is_candidate order by probability desc limit 5
    """,
    "Which parts of the genome tell subtypes apart? F1 on groups of tumours, not on patients": """
        select sector, avg(f1) filter (not is_permuted) as f1,
            avg(f1) filter (is_permuted) as permuted
        from scores.sector_f1
        where protocol = 'shingle' and sector in ('exonic', 'intronic', 'annotated', 'dark')
        group by sector order by f1 desc
    """,
}


def demo(
    threads: ThreadsOption = None, home: HomeOption = None, debug: DebugOption = False
) -> None:
    """Simulate a small release, refresh it, and show the results."""
    from oncomart.flows.pipeline.release import Request, make_release, refuse_real_home
    from oncomart.flows.pipeline.summary import indented_table
    from oncomart.warehouse.resources import resources
    from oncomart.warehouse.simulate import simulate

    store = Home(home)
    refuse_real_home(store)
    print("Simulating a small release, and refreshing it.", file=sys.stderr)
    with writing_to(store, None), tempfile.TemporaryDirectory() as folder:
        simulate(Path(folder))
        make_release(Request(Path(folder) / "release.yml", store, resources(threads, None)))
    print("All of this data is simulated: the genes, cell lines and tumours are invented.")
    with store.connect() as connection:
        for question, query in ANSWERS.items():
            print(f"\n{question}:\n{indented_table(connection.sql(query))}")
    print(f"\nDatabase: {store.link}")
    report(store.folder / "report.html", store.folder)


COMMANDS = {"demo": demo}
