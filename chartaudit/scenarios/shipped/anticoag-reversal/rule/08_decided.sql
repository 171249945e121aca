select
    admission.*,
    reversal.* exclude (subject_id, hadm_id),
    reversal_orders.order_refs,
    severity.blood_loss_refs,
    intracranial.scan_ref,
    coalesce(intracranial.scan_ref, severity.major_ref) as severity_ref,
    coalesce(intracranial.scanned_at, severity.major_at) as major_at,
    coalesce(
        intracranial.scanned_at + {{ minutes(criteria, 'intracranial_minutes') }},
        severity.major_at + {{ minutes(criteria, 'other_minutes') }}
    ) as due_at,
    intracranial.hadm_id is not null or severity.unstable as urgent,
    coverage.first_entry <= admission.first_day_end as covered,
    admission.hadm_id in (
        select notes.hadm_id from {{ ref('stg_discharge') }} as notes
        where
            notes.hadm_id in (select audited.hadm_id from admission as audited)
            and {{ matches(criteria, 'tells_warfarin', 'notes.text') }} and not {{ matches(criteria, 'tells_inr', 'notes.text') }}
    ) as inr_untold,
    case
        when arrival is null then 'no_admission'
        when reversed_at <= due_at then 'prompt'
        when reversed_at > due_at then 'late'
        when reversed_at is not null then 'needless'
        when order_refs is not null or (urgent and covered is not true) then 'unrecorded'
        when urgent then 'omitted'
        else 'withheld'
    end as finding
from admission
left join reversal on admission.subject_id = reversal.subject_id and admission.hadm_id = reversal.hadm_id
left join reversal_orders on admission.subject_id = reversal_orders.subject_id and admission.hadm_id = reversal_orders.hadm_id
left join severity on admission.subject_id = severity.subject_id and admission.hadm_id = severity.hadm_id
left join intracranial on admission.subject_id = intracranial.subject_id and admission.hadm_id = intracranial.hadm_id
left join {{ ref('emar_coverage') }} as coverage
    on admission.subject_id = coverage.subject_id and admission.hadm_id = coverage.hadm_id
