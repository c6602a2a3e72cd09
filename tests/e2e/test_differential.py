"""Random projects behave as they do with their definitions included. See tests/differential."""

import pytest
from differential.runner import Verdict, Way, try_seed

QUICK = range(6)
OTHERS = [*range(6, 48), 266, 270, 390, 713]
# In these, two sources each need a file of definitions with a variable of its own in place: see docs/limits.md.
MAY_STOP = {15, 26, 44}


def seeds():
    found = []
    for seed in QUICK:
        found.append(pytest.param(seed, marks=pytest.mark.quick))
    return [*found, *OTHERS]


@pytest.mark.parametrize("seed", seeds())
def test_the_tool_agrees_with_the_oracle(tmp_path, seed):
    outcome = try_seed(seed, tmp_path)
    if outcome.verdict is Verdict.REFUSED and seed in MAY_STOP:
        return
    assert outcome.verdict is Verdict.SAME, outcome.detail


@pytest.mark.parametrize("seed", range(12))
def test_a_list_is_refused_or_right_without_the_tool(tmp_path, seed):
    outcome = try_seed(seed, tmp_path, way=Way.LISTED)
    assert outcome.verdict in (Verdict.SAME, Verdict.REFUSED), outcome.detail


@pytest.mark.parametrize("seed", range(12))
def test_a_stale_list_of_hoisted_instances_changes_nothing(tmp_path, seed):
    outcome = try_seed(seed, tmp_path, way=Way.HOISTED)
    assert outcome.verdict is Verdict.SAME, outcome.detail


@pytest.mark.parametrize("way", [Way.NINJA, Way.MAKEFILES, Way.MAKE], ids=lambda way: way.value)
@pytest.mark.parametrize("seed", range(8))
def test_the_launcher_agrees_with_the_oracle(tmp_path, seed, way):
    outcome = try_seed(seed, tmp_path, way=way)
    assert outcome.verdict is Verdict.SAME, outcome.detail
