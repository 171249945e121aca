from chartaudit.scenarios.policies import Policy, find_policy, shipped_policies
from chartaudit.scenarios.prompts import instructions, where_protocol_is
from chartaudit.scenarios.spec import load_specs


def test_the_instructions_lead_to_each_shipped_protocol_in_one_call():
    for name, spec in load_specs().items():
        assert instructions(True, where=where_protocol_is(spec, shipped_policies())) == instructions(True)
        assert find_policy(f"local-{name}", shipped_policies()).id in spec.policies
    assert '"local-NAME"' in instructions(True)
    assert "local-" not in instructions(False) + instructions(True, protocols=False)


def test_a_users_scenario_names_its_own_protocol(tmp_path):
    spec = load_specs()["post-ct-aki"].model_copy(update={"id": "ours", "folder": tmp_path, "policies": ()})
    ours = [Policy(id=name, title="", provenance="", text="", origin="user") for name in ("memo", "protocol")]
    assert where_protocol_is(spec, (*ours, *shipped_policies())) == 'Call read_policy with doc "protocol".\n'
    assert '"memo"' in where_protocol_is(spec, ours[:1])
    assert where_protocol_is(spec, shipped_policies()) == ""
