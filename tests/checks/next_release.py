"""Refreshes two real releases into one home, and the second into an empty one.

Run as `python -m tests.checks.next_release FIRST.yml SECOND.yml FOLDER`. The homes stay in FOLDER.
"""

import sys
from pathlib import Path

from oncomart.warehouse.store.home import Home
from tests.releases import assert_same_scores, rows, steps_run
from tests.support import oncomart


def main(first, second, folder):
    home, fresh = folder / "both", folder / "fresh"
    oncomart("refresh", first, "--home", home)
    earlier, targets = Home(home).published(), rows(home, "from scores.targets order by all")
    print(oncomart("refresh", second, "--home", home).stdout)
    print("Run again:", ", ".join(sorted(steps_run(home))))
    print("Changes:", rows(home, "select score, count(*) from scores.release_changes group by all"))
    oncomart("refresh", second, "--home", fresh)
    print(f"{assert_same_scores(home, fresh):,} rows of scores equal those of an empty home")
    oncomart("rollback", earlier.release_id, "--home", home)
    assert rows(home, "from scores.targets order by all") == targets
    print("Rollback restores the first")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
