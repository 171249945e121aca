from chartaudit.scenarios.policies import shipped_policies
from chartaudit.scenarios.spec import load_specs
from dbt_project.rules_page import rules_page
from tests.support.cli import CHECKOUT


def test_all_published_scenarios_and_shortcuts_ship():
    items = [item for spec in load_specs().values() for item in spec.must_not]
    for_code = sum(bool(item.checks or item.why_not_code) for item in items)
    assert (len(load_specs()), len(items), for_code) == (25, 104, 59)
    assert [spec.number for spec in load_specs().values()] == list(range(1, 26))


def test_every_shipped_policy_governs_a_scenario():
    governing = {policy for spec in load_specs().values() for policy in spec.policies}
    assert governing == {policy.id for policy in shipped_policies()}


def test_the_scenarios_page_is_current():
    assert (CHECKOUT / "docs" / "scenarios.md").read_text(encoding="utf-8") == rules_page(), "run `make docs`"
