from chartaudit.study.answers import Finding
from chartaudit.study.memo import once_each


def test_each_model_is_asked_once_and_a_copy_or_a_successor_afresh():
    asked = []
    claim_of = once_each(lambda finding: asked.append(finding.claim) or finding.claim)
    first = Finding(claim="a")
    assert [claim_of(first), claim_of(first), claim_of(first.model_copy(update={"claim": "b"}))] == [*"aab"]
    assert asked == ["a", "b"]
    # Each is dropped at once, so the next is likely to have its address.
    assert [claim_of(Finding(claim=str(n))) for n in range(50)] == list(map(str, range(50)))
