select
    subject_id,
    hadm_id,
    bool_or(comfort_only) as ever_comfort,
    min((recorded_at, ref)) filter (comfort_only and recorded_at >= coalesce(full_code_at, recorded_at)) as comfort,
    comfort[1] as comfort_at,
    comfort[2] as comfort_ref,
    min(recorded_at) filter (no_intubation) as refused_at,
    arg_max(ref, (recorded_at, ref)) filter (is_limited) as limit_ref
from statuses
group by subject_id, hadm_id
