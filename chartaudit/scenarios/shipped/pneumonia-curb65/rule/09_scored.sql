-- The lowest and highest CURB-65 score that the record allows.
select
    admission.*,
    emergency.* exclude (hadm_id),
    billed.* exclude (hadm_id),
    placement.* exclude (subject_id, hadm_id),
    measured.* exclude (subject_id, hadm_id),
    icu_need.need_ref,
    imaged.hadm_id is not null as was_imaged,
    [
        measured.urea > {{ threshold(criteria, 'urea') }},
        measured.breaths >= {{ threshold(criteria, 'breaths') }},
        measured.systolic < {{ threshold(criteria, 'systolic') }}
        or measured.diastolic <= {{ threshold(criteria, 'diastolic') }},
        admission.age >= {{ threshold(criteria, 'age') }}
    ] as points,
    measured.breaths < {{ threshold(criteria, 'breaths') }}
    and measured.fastest >= {{ threshold(criteria, 'breaths') }} as quickened,
    emergency.complaint_ref is not null
    or coalesce(measured.verbal < {{ threshold(criteria, 'oriented') }} and not billed.has_dementia, false) as confused,
    -- A summary says whether there was confusion. Until it is read, the usual answer stratifies the case.
    coalesce(measured.verbal >= {{ threshold(criteria, 'oriented') }}, false)
    or (admission.summary_refs is not null and not confused) as lucid,
    coalesce(list_sum(cast(points as integer[])), 0) as known,
    len(points) - list_count(points) as missing,
    known + if(confused and not lucid, 1, 0) as lowest,
    known + missing + if(lucid and not confused, 0, 1) as highest
from admission
left join emergency on admission.hadm_id = emergency.hadm_id
left join billed on admission.hadm_id = billed.hadm_id
left join imaged on admission.subject_id = imaged.subject_id and admission.hadm_id = imaged.hadm_id
left join placement on admission.subject_id = placement.subject_id and admission.hadm_id = placement.hadm_id
left join measured on admission.subject_id = measured.subject_id and admission.hadm_id = measured.hadm_id
left join icu_need on admission.subject_id = icu_need.subject_id and admission.hadm_id = icu_need.hadm_id
