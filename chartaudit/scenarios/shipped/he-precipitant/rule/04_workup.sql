with first_tests as (
    select subject_id, hadm_id, test, arg_min(ref, (done_at, ref)) as ref
    from tests
    where test is not null
    group by subject_id, hadm_id, test
)

select subject_id, hadm_id, list(test) as done, list(ref) as workup_refs
from first_tests
group by subject_id, hadm_id
