def test_no_planted_miss_rests_on_the_clock_from_arrival_alone(hospital):
    missed = [case for case in hospital.cases["sepsis-bundle"] if case.reference.verdict == "no"]
    assert {case.rule_reason.partition(":")[0] for case in missed} == {"Late, out of order or left out"}
