from tests.benchmarks.planted_truth import recovery


def test_the_demo_recovers_what_was_planted(demo_release, demo_inputs):
    found = list(recovery(demo_release, demo_inputs))
    assert len(found) == 6
    assert [(name, value) for name, value, least in found if not value >= least] == []
