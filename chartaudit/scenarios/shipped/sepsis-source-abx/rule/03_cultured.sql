select
    subject_id,
    hadm_id,
    count(distinct org_name) filter (grew) as organisms,
    arg_min(ref, (not grew, drawn_at, ref)) as first_ref,
    min(storetime) filter (grew and interpretation is not null) + {{ hours(criteria, 'adjust_hours') }} as adjust_by,
    list(ref) as refs,
    list(ref) filter (not {{ matches(criteria, 'routine_specimen', 'specimen') }}) as sampled_refs
from microbiology
group by subject_id, hadm_id
