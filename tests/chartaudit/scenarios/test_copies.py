"""`scenario new --from`, and what a copy's edits do to its policies and its stories."""

import pytest

from chartaudit.scenarios.custom.starting import copy_scenario, start_scenario
from chartaudit.scenarios.custom.vetting import vet_policies
from chartaudit.scenarios.policies import load_corpus, policies_digest
from chartaudit.scenarios.spec import load_specs, read_spec
from chartaudit.scenarios.stories import stories_hold, story_file
from chartaudit.study.errors import BadInput
from dbt_project.scenario_models import scenario_models, with_boundaries


@pytest.fixture
def folder(study):
    copy_scenario(study.scenarios / "mine", "post-ct-aki")
    return study.scenarios / "mine"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_bytes(path.read_text().replace(old, new).encode())


def models(spec):
    """What dbt would be given, without the scenario's name."""
    found = with_boundaries(spec, scenario_models(spec)).values()
    texts = [text.decode() for model in found for text in model.files().values()]
    # Inputs come in order of name, and so move with it.
    return sorted(
        sorted(text.replace(f"{spec.slug}__", "").replace(f"'{spec.id}'", "").split()) for text in texts
    )


@pytest.mark.parametrize("original", load_specs().values(), ids=lambda spec: spec.slug)
def test_a_copy_has_the_originals_patients_and_sql_but_its_own_protocol(study, original):
    copy_scenario(study.scenarios / "mine", original.id)
    spec, corpus = read_spec(study.scenarios / "mine"), load_corpus(study)
    vet_policies(spec, corpus)
    assert (story_file(spec), stories_hold(spec, study)) == (story_file(original), True)
    assert models(spec) == models(original)
    served, theirs = ({policy.id for policy in corpus.for_scenario(one.id)} for one in (spec, original))
    assert (served - theirs, theirs - served) == ({"protocol"}, {f"local-{original.id}"})


@pytest.mark.parametrize(
    ("name", "old", "new", "hold"),
    [
        ("criteria.csv", "rise,number,0.3", "rise,number,0.5", False),
        ("criteria.csv", "icd10,Z992", "icd10,Z99", False),
        ("protocol.md", "Do not estimate a baseline.", "Estimate a baseline.", False),
        ("spec.yaml", "the first CT scan", "the last CT scan", False),
        ("spec.yaml", "One such result is enough.", "It takes two.", False),
        ("spec.yaml", "stories_written_for", "# stories_written_for", False),
        ("spec.yaml", "weight: -1", "weight: -2", True),
        ("protocol.md", "\n", "\r\n", True),
    ],
)
def test_stories_hold_only_under_the_definitions_that_they_were_written_for(
    study, folder, name, old, new, hold
):
    edit(folder / name, old, new)
    assert stories_hold(read_spec(folder), study) == hold


def test_edited_stories_get_patients_of_their_own(folder):
    edit(folder / "stories.py", '@story("no", cases=3)', '@story("yes", cases=3)')
    mine = story_file(read_spec(folder))
    assert (mine.scenario, mine.seed) == ("mine", "post-ct-aki")
    assert mine.number not in {spec.number for spec in load_specs().values()}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("window_hours,number,48", "window_hours,number,72", ":2: window_hours is 72, but its wording is"),
        (
            "48,The window after the scan,protocol,ends 48",
            "72,,protocol,ends 72",
            ":2: protocol does not say",
        ),
        ("kdigo-aki,at least 0.3", "kdigo-ckd,at least 0.3", ":3: There is no governing policy 'kdigo-ckd'"),
        ("rise,number,0.3", "rise,number,0,3", ":3: It has 7 cells"),
        ("rise,number,0.3", "rise,number,0.3 mg", ":3: '0.3 mg' is not a value of the kind number"),
        ("rise,number", "rise,numbr", ":3: There is no kind 'numbr'. Did you mean number?"),
        (",", ";", ":1: The first line must be"),
    ],
)
def test_a_criterion_that_is_wrong_or_hidden_from_agents_is_named(study, folder, old, new, message):
    edit(folder / "criteria.csv", old, new)
    with pytest.raises(BadInput) as raised:
        vet_policies(read_spec(folder), load_corpus(study))
    assert str(raised.value).startswith(f"{folder / 'criteria.csv'}{message}")


def test_a_protocol_is_the_same_document_in_the_folder_or_among_the_policies(study):
    start_scenario(folder := study.scenarios / "mine")
    (apart := study.policies / "mine" / "protocol.md").parent.mkdir(parents=True)
    apart.write_text("# Ours\n")
    served = load_corpus(study).for_scenario("mine")
    assert [policy.title for policy in served if policy.origin == "user"] == ["Ours"]

    (folder / "protocol.md").write_text("# Also ours\n")
    assert "would both be cited as protocol" in load_corpus(study).mistakes["mine"]
    apart.replace(folder / "protocol.md")
    assert policies_digest(load_corpus(study).for_scenario("mine")) == policies_digest(served)
