from agents.sweep import plan
from chartaudit.planned import changed_parts
from chartaudit.scenarios.policies import shipped_policies
from chartaudit.scenarios.prompts import PRECEDENCE, instructions, precedence
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.settings import Settings
from tests.support.sweeps import OPEN, make_cases


def test_an_agent_is_told_that_the_shipped_protocol_prevails_over_an_added_policy(study):
    def planned(scenario, **more):
        settings = Settings.model_validate({"systems": {"a": {"model": "openai/a", "shell": False} | more}})
        return plan(study, settings, OPEN, "a", make_cases(study, 1, scenario)).attempts[0]

    def setup(scenario, **more):
        return planned(scenario, **more).setup

    before = planned("post-ct-aki").key_parts

    (folder := study.policies / "post-ct-aki").mkdir(parents=True)
    (folder / "contrast.md").write_text("Only a rise of 0.5 mg/dL counts.")
    added = setup("post-ct-aki")
    assert added.instructions == instructions(True) + PRECEDENCE
    assert changed_parts(planned("post-ct-aki").key_parts, before) == ("policies",)
    assert setup("readmission-30d").instructions == instructions(True)
    assert setup("post-ct-aki", policies=False).instructions == instructions(False)
    assert precedence(added.spec.model_copy(update={"folder": folder}), added.policies) == ""


def test_every_shipped_scenario_has_a_protocol_to_prevail():
    local = {policy.id for policy in shipped_policies() if policy.origin == "local"}
    assert all(local.intersection(spec.policies) for spec in load_specs().values())
