"""Siblings are alike but for one record, so the statistics count a pair as one patient."""

from collections.abc import Iterable, Mapping

from chartaudit.study.cases import Case


def siblings_of(cases: Iterable[Case]) -> dict[str, str]:
    """Each case's sibling, where both are among these."""
    named = {case.case_id: case.sibling_of for case in cases}
    return {case_id: other for case_id, other in named.items() if other and other in named}


def count_clusters(case_ids: Iterable[str], siblings: Mapping[str, str]) -> int:
    return len({min(case_id, siblings.get(case_id, case_id)) for case_id in case_ids})


def joined_patients(patients: Mapping[str, int], siblings: Mapping[str, str]) -> dict[int, int]:
    """For each patient with a sibling, the one who stands for both. `patients` is by case."""
    return {patients[one]: min(patients[one], patients[other]) for one, other in siblings.items()}
