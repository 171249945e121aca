with cases as (select * from {{ ref('cases') }}),

admission as (
    select
        cases.subject_id,
        cases.hadm_id,
        -- An admission can be dated to the midnight before the patient came.
        coalesce(stay.emergency_arrival, stay.arrival) as arrival,
        stay.departure,
        stay.age,
        stay.patient_ref,
        stay.summary_refs,
        coalesce(stay.emergency_arrival, stay.arrival) + {{ hours(criteria, 'arrival_hours') }} as scored_until
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

emergency as (
    select
        visits.hadm_id,
        min(codes.ref) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as pneumonia_ref,
        bool_or(not {{ has_code(criteria, 'pneumonia', 'codes') }}) as has_other_illness,
        min(triage.ref) filter ({{ matches(criteria, 'confusion', 'triage.chiefcomplaint') }}) as complaint_ref
    from {{ ref('stg_edstays') }} as visits
    inner join cases on visits.subject_id = cases.subject_id and visits.hadm_id = cases.hadm_id
    left join {{ ref('stg_diagnosis') }} as codes on visits.stay_id = codes.stay_id
    left join {{ ref('stg_triage') }} as triage on visits.stay_id = triage.stay_id
    group by visits.hadm_id
),

billed as (
    select
        codes.hadm_id,
        min(codes.ref) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as billed_ref,
        bool_or(codes.seq_num = 1) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as billed_first,
        bool_or({{ has_code(criteria, 'dementia', 'codes') }}) as has_dementia
    from {{ ref('stg_diagnoses_icd') }} as codes
    where codes.hadm_id in (select cases.hadm_id from cases)
    group by codes.hadm_id
),

imaged as (
    select distinct admission.subject_id, admission.hadm_id
    from admission
    inner join {{ ref('imaging_reports') }} as reports on admission.subject_id = reports.subject_id
    where reports.charttime between admission.arrival and admission.arrival + {{ hours(criteria, 'imaging_hours') }}
),

placed as (
    select
        moves.subject_id,
        moves.hadm_id,
        moves.ref as placement_ref,
        moves.intime as placed_at,
        case
            when {{ matches(criteria, 'step_down', 'moves.careunit') }} then 'step-down'
            when {{ matches(criteria, 'intensive', 'moves.careunit') }} then 'intensive care'
            else 'a ward'
        end as place
    from {{ ref('stg_transfers') }} as moves
    inner join cases on moves.subject_id = cases.subject_id and moves.hadm_id = cases.hadm_id
    where moves.careunit is not null and not {{ matches(criteria, 'not_a_placement', 'moves.careunit') }}
    qualify row_number() over (
        partition by moves.hadm_id
        order by
            {{ matches(criteria, 'observation', 'moves.careunit') }},
            coalesce(moves.outtime < moves.intime + {{ minutes(criteria, 'brief_minutes') }}, false),
            moves.intime,
            moves.ref
    ) = 1
),

readings as (
    select subject_id, ref, recorded_in, charttime, vital as measure, result from {{ ref('vital_signs') }}
    union all
    select subject_id, ref, 'labevents' as recorded_in, charttime, 'urea' as measure, result from {{ ref('lab_results') }}
    where analyte = 'urea_nitrogen' and result is not null
    union all
    select subject_id, ref, 'chartevents' as recorded_in, charttime, 'verbal' as measure, valuenum as result
    from {{ ref('stg_chartevents') }}
    where {{ has_itemid(criteria, 'verbal') }} and valuenum is not null and not {{ matches(criteria, 'intubated', 'value') }}
),

early as (
    select
        admission.hadm_id,
        readings.*,
        readings.measure in ('respiratory_rate', 'systolic', 'diastolic') as is_scored_vital,
        first_value(readings.result) over in_order as first_result,
        first_value(readings.ref) over in_order as first_ref
    from admission
    inner join readings
        on admission.subject_id = readings.subject_id and readings.charttime between admission.arrival and admission.scored_until
    window in_order as (
        partition by admission.hadm_id, readings.measure
        order by readings.recorded_in != 'triage', readings.charttime, readings.ref
    )
),

-- The first row of vital signs after triage is often a copy of it.
repeated as (
    select hadm_id, ref from early
    where is_scored_vital
    group by hadm_id, ref
    having bool_and(result = first_result) or bool_or(ref = first_ref)
),

measured as (
    select
        early.subject_id,
        early.hadm_id,
        min(first_result) filter (measure = 'urea') as urea,
        min(first_result) filter (measure = 'respiratory_rate') as breaths,
        min(first_result) filter (measure = 'systolic') as systolic,
        min(first_result) filter (measure = 'diastolic') as diastolic,
        min(first_result) filter (measure = 'verbal') as verbal,
        max(result) filter (measure = 'respiratory_rate' and recorded_in = 'vitalsign') as fastest,
        min(first_ref) filter (measure = 'urea') as urea_ref,
        min(first_ref) filter (measure = 'verbal') as verbal_ref,
        string_agg(distinct first_ref, ' ') filter (is_scored_vital) as vital_refs,
        string_agg(distinct repeated.ref, ' ') as first_vital_refs,
        string_agg(distinct early.ref, ' ') filter (measure not in ('urea', 'verbal')) as early_vital_refs,
        string_agg(early.ref, ' ') filter (measure = 'urea' and result = first_result) as first_urea_refs,
        string_agg(early.ref, ' ') filter (measure = 'urea') as early_urea_refs
    from early
    left join repeated on early.hadm_id = repeated.hadm_id and early.ref = repeated.ref
    group by early.subject_id, early.hadm_id
),

needs as (
    select subject_id, ref, starttime as shown_at from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'ventilation') }}
    union all
    select subject_id, ref, starttime as shown_at from {{ ref('stg_inputevents') }}
    where {{ has_itemid(criteria, 'infusion') }} and rate > 0
    union all
    select subject_id, ref, charttime as shown_at from {{ ref('vital_signs') }}
    where
        recorded_in != 'chartevents' and (
            (vital = 'systolic' and result < {{ threshold(criteria, 'hypotension') }})
            or (vital = 'saturation' and result < {{ threshold(criteria, 'hypoxemia') }})
        )
),

needed as (
    select placed.subject_id, placed.hadm_id, arg_min(needs.ref, (needs.shown_at, needs.ref)) as need_ref
    from placed
    inner join admission on placed.subject_id = admission.subject_id and placed.hadm_id = admission.hadm_id
    inner join needs on placed.subject_id = needs.subject_id
    where
        placed.place = 'intensive care'
        and needs.shown_at between admission.arrival and placed.placed_at + {{ hours(criteria, 'support_hours') }}
    group by placed.subject_id, placed.hadm_id
),

facts as (
    select
        admission.*,
        emergency.* exclude (hadm_id),
        billed.* exclude (hadm_id),
        placed.* exclude (subject_id, hadm_id),
        measured.* exclude (subject_id, hadm_id),
        needed.need_ref,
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
        or (admission.summary_refs is not null and not confused) as lucid
    from admission
    left join emergency on admission.hadm_id = emergency.hadm_id
    left join billed on admission.hadm_id = billed.hadm_id
    left join imaged on admission.subject_id = imaged.subject_id and admission.hadm_id = imaged.hadm_id
    left join placed on admission.subject_id = placed.subject_id and admission.hadm_id = placed.hadm_id
    left join measured on admission.subject_id = measured.subject_id and admission.hadm_id = measured.hadm_id
    left join needed on admission.subject_id = needed.subject_id and admission.hadm_id = needed.hadm_id
),

scored as (
    select
        *,
        coalesce(list_sum(cast(points as integer[])), 0) as known,
        len(points) - list_count(points) as missing,
        known + if(confused and not lucid, 1, 0) as lowest,
        known + missing + if(lucid and not confused, 0, 1) as highest
    from facts
),

judged as (
    select
        *,
        {% for name, score in [
            ('at_lowest', 'lowest'), ('at_highest', 'highest'), ('at_floor', 'known'), ('at_ceiling', 'known + missing + 1')
        ] %}
            case
                when place = 'a ward' then if({{ score }} >= {{ threshold(criteria, 'too_high_for_ward') }}, 'no', 'yes')
                when place = 'step-down' or need_ref is not null then 'yes'
                when {{ score }} >= {{ threshold(criteria, 'fits_icu') }} then 'yes'
                when {{ score }} = {{ threshold(criteria, 'doubtful_in_icu') }} or quickened then 'ambiguous'
                else 'no'
            end as {{ name }},
        {% endfor %}
        -- Where there are notes to read, they may show the pneumonia, so the case is stratified by its score.
        pneumonia_ref is null and summary_refs is null as unshown
    from scored
),

decided as (
    select
        *,
        case
            when unshown or place is null then 'lack_of_data'
            when at_lowest = at_highest then at_lowest
            when missing = 0 and confused and lucid then 'ambiguous'
            else 'lack_of_data'
        end as verdict
    from judged
)

select
    subject_id,
    hadm_id,
    verdict,
    case
        when unshown then 'No emergency diagnosis shows pneumonia on arrival.'
        when place is null then 'No placement is recorded.'
        else format(
            'The score was {}, and the first placement was {}{}.',
            if(lowest = highest, cast(lowest as varchar), format('{} to {}', lowest, highest)),
            place,
            case
                when need_ref is not null then ', with a charted need for it'
                when quickened and place = 'intensive care' then ', after breathing had quickened'
                else ''
            end
        )
    end as reason,
    case
        -- Pneumonia that is billed first probably caused the admission, though no table says when it began.
        when unshown then not was_imaged and billed_first is not true
        when pneumonia_ref is null or billed_ref is null then false
        when summary_refs is not null then place is not null and at_floor = 'yes' and at_ceiling = 'yes'
        -- Whether another illness can need intensive care is a clinical judgment.
        when place = 'intensive care' and at_lowest = 'no' then not has_other_illness
        else true
    end as settled,
    {{ named_refs(
        pneumonia='coalesce(pneumonia_ref, billed_ref)',
        vitals='vital_refs',
        urea='urea_ref',
        confusion="concat_ws(' ', complaint_ref, verbal_ref)",
        placement='placement_ref',
        reason='need_ref',
        context='patient_ref',
        absent="case when unshown then 'emergency_diagnosis' when urea is null then 'urea' end"
    ) }} as evidence,
    {{ named_refs(
        first_vitals='first_vital_refs',
        early_vitals='early_vital_refs',
        first_urea='first_urea_refs',
        early_urea='early_urea_refs',
        icu_placement="if(place = 'intensive care', placement_ref, null)",
        summaries='summary_refs'
    ) }} as row_sets,
    arrival as audit_start,
    least(scored_until, departure) as audit_end
from decided
