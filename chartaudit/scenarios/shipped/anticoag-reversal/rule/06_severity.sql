with measures as (
    select subject_id, hadm_id, ref, 'blood_loss' as kind, measured_at, major from blood_counts
    union all
    select subject_id, hadm_id, ref, 'blood_loss' as kind, measured_at, major from red_cells
    union all
    select admission.subject_id, admission.hadm_id, vitals.ref, 'pressure' as kind, vitals.charttime as measured_at, true as major
    from admission
    inner join {{ ref('vital_signs') }} as vitals
        on admission.subject_id = vitals.subject_id and vitals.charttime between admission.arrival and admission.first_day_end
    where vitals.vital = 'systolic' and vitals.result < {{ threshold(criteria, 'low_systolic') }}
)

select
    subject_id,
    hadm_id,
    min(measured_at) filter (major) as major_at,
    arg_min(ref, (measured_at, ref)) filter (major) as major_ref,
    bool_or(kind = 'pressure') as unstable,
    list(ref) filter (kind = 'blood_loss') as blood_loss_refs
from measures
group by subject_id, hadm_id
