"""The list of routine losses names reasons that the product gives."""

import re

from tests.support import ROOT

LIST = ROOT / "dbt_project" / "models" / "intermediate" / "release" / "routine_reasons.sql"


def test_every_routine_reason_is_given_somewhere():
    paths = [*(ROOT / "dbt_project").glob("m*/**/*.sql"), *(ROOT / "warehouse").rglob("*.py")]
    paths += [*(ROOT / "ml").rglob("*.py"), *(ROOT / "flows").rglob("*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths if path != LIST)
    reasons = re.findall(r"\('[^']+', '(.+)'\)", LIST.read_text(encoding="utf-8"))
    assert len(reasons) > 40
    assert [part for reason in reasons for part in reason.split("%") if part not in source] == []
