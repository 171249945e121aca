import pytest

from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.starting import start_scenario
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import BadInput
from orchestration.commands.scenario import new_scenario


@pytest.fixture
def spec_file(study):
    start_scenario(study.scenarios / "mine")
    return study.scenarios / "mine" / "spec.yaml"


def edit(path, **changes):
    """Replace text, and return the number of each changed line."""
    lines = path.read_text().splitlines()
    numbers = {}
    for name, (old, new) in changes.items():
        numbers[name] = at = next(n for n, line in enumerate(lines, 1) if old in line)
        lines[at - 1] = lines[at - 1].replace(old, new)
    path.write_text("\n".join(lines))
    return numbers


def mistakes(study):
    return catalogue(study.scenarios).unreadable["mine"].splitlines()


def test_a_spec_saved_on_windows_is_the_same_spec(study, spec_file):
    clean = catalogue(study.scenarios, ["mine"]).specs
    spec_file.write_bytes(b"\xef\xbb\xbf" + spec_file.read_bytes().replace(b"\n", b"\r\n"))
    spec_file.rename(spec_file.with_name("Spec.yml"))
    assert catalogue(study.scenarios, ["mine"]).specs == clean != []


def test_every_unknown_name_is_given_with_its_line(study, spec_file):
    at = edit(spec_file, table=("[icustays, labevents]", "[icustay]"), rows=("rows: [icustays", "rows: [x"))
    first, second = mistakes(study)
    assert first == f"{spec_file}:{at['table']}: tables: There is no table 'icustay'. Did you mean icustays?"
    assert second.startswith(f"{spec_file}:{at['rows']}: must_not.checks: There is no row set or table 'x'.")
    assert len(catalogue(study.scenarios).specs) == len(load_specs())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cohort:", "cohorts:", "cohorts: This key is not known."),
        ("cohort:", "title:", "title: This key is given twice."),
        ("cohort: Every ICU stay.", "id: other", "It must be the folder's name, mine."),
        ("weight: -1", "weight: 1", "less than or equal to -1"),
        ("  no:", "  maybe:", "verdicts.maybe: Input should be 'yes'"),
        ("[subject_id, ", "[", "subject_id must be among them"),
        ("policies: [protocol]", "policies: protocol", "Give a list"),
        ("id: order-as-result", "id: unsupported-verdict", "Another rubric item has the id"),
        ("id: order-as-result", "id: other-unread-record", "is kept for a question"),
        ("- When the stay", "- Timing: when the stay", "Put quotes around text that holds a colon"),
        ("question: Was", "question: Audit: was", "Not valid YAML"),
        ("cohort: Every ICU stay.", "cohort: [&a x, *a]", "no aliases"),
        ("cohort: Every ICU stay.", f"cohort: {'[' * 50}", "nests at most"),
        ("cohort: Every ICU stay.", f"cohort: {'[' * 5000}", "nest"),
        ("cohort: Every ICU stay.", "? [a]", "Not valid YAML"),
        ("question: Was", "question: Was test #1 of", "would cut this text"),
        ("question: Was", "question: Was the # of tests right, and was", "would cut this text"),
        ("was drawn in", "was drawn. #2 was in", "would cut this text"),
        ("- When the stay", "- When stay # 3", "would cut this text"),
        ("Count the hours from", "Count the hours, not days, from", "a comma ends the text"),
    ],
)
def test_a_mistake_is_explained_by_its_line(study, spec_file, old, new, message):
    at = edit(spec_file, change=(old, new))["change"]
    (found,) = mistakes(study)
    assert found.startswith(f"{spec_file}:{at}: ")
    assert message in found


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("this ICU stay?", "this ICU stay? # Agreed in March."),
        ("arrival in the ICU", "arrival in the ICU  # a working title"),
        ("weight: -1", "weight: -1 #1 is too little"),
    ],
)
def test_a_plain_comment_changes_nothing(study, spec_file, old, new):
    clean = catalogue(study.scenarios, ["mine"]).specs
    edit(spec_file, change=(old, new))
    assert catalogue(study.scenarios, ["mine"]).specs == clean != []


def test_quotes_keep_a_number_sign(study, spec_file):
    edit(spec_file, change=("cohort: Every ICU stay.", 'cohort: "Stay #1, only."'))
    assert catalogue(study.scenarios, ["mine"]).specs[0].cohort == "Stay #1, only."


@pytest.mark.parametrize("scenario", ["mine", "post-ct-aki", "all", "My Audit", "../up", "a--b"])
def test_a_new_scenario_needs_a_free_plain_id(study, spec_file, scenario):
    spec_file.write_text("edited")
    with pytest.raises(BadInput):
        new_scenario(study, scenario, listed=False, original=None)
    assert spec_file.read_text() == "edited"
