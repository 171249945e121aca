{% set catheter_mg = threshold(criteria, 'catheter_mg') %}

with cases as (select * from {{ ref('cases') }}),

visit as (
    select
        cases.*,
        stays.ref as arrival_ref,
        stays.intime as arrival,
        least(stays.intime + {{ hours(criteria, 'acute_hours') }}, admission.departure) as acute_end,
        admission.departure,
        admission.summary_refs
    from cases
    left join {{ ref('stg_edstays') }} as stays on cases.subject_id = stays.subject_id and cases.stay_id = stays.stay_id
    left join {{ ref('admission_windows') }} as admission
        on cases.subject_id = admission.subject_id and cases.hadm_id = admission.hadm_id
),

given as (
    select subject_id, ref, emar_id, given_at, amount
    from {{ ref('administrations') }}
    where
        {{ has_itemid(criteria, 'alteplase') }}
        or (
            {{ matches(criteria, 'lytic', 'drug') }} and not {{ matches(criteria, 'clearance', 'drug') }}
            and (route is null or {{ matches(criteria, 'intravenous', 'route') }})
        )
),

-- A catheter dose can be charted under the plain name of the drug.
entries as (
    select
        emar.emar_id,
        bool_or({{ matches(criteria, 'bolus', 'emar.event_txt') }}) as is_bolus,
        max(try_cast(coalesce(details.dose_due, details.dose_given) as double)) as amount
    from {{ ref('stg_emar') }} as emar
    left join {{ ref('stg_emar_detail') }} as details on emar.emar_id = details.emar_id
    where emar.emar_id in (select given.emar_id from given)
    group by emar.emar_id
),

doses as (
    select
        visit.hadm_id,
        visit.stay_id,
        min(given.given_at) as needle_at,
        arg_min(
            { 'ref': given.ref, 'is_bolus': entries.is_bolus }, (given.given_at, entries.is_bolus is not true, given.ref)
        ) as first_dose,
        string_agg(given.ref, ' ') as dose_refs
    from visit
    inner join given on visit.subject_id = given.subject_id and given.given_at between visit.arrival and visit.acute_end
    left join entries on given.emar_id = entries.emar_id
    where coalesce(coalesce(given.amount, entries.amount) > {{ catheter_mg }}, true)
    group by visit.hadm_id, visit.stay_id
),

requests as (
    select subject_id, ref, drug, starttime as requested_at
    from {{ ref('stg_prescriptions') }}
    where {{ matches(criteria, 'intravenous', 'route') }} and coalesce(try_cast(dose_val_rx as double) > {{ catheter_mg }}, true)
    union all
    select subject_id, ref, name as drug, charttime as requested_at from {{ ref('stg_pyxis') }}
),

ordered as (
    select visit.hadm_id, visit.stay_id, string_agg(requests.ref, ' ') as order_refs
    from visit
    inner join requests
        -- An order's start is often rounded down to the hour.
        on
            visit.subject_id = requests.subject_id
            and requests.requested_at between date_trunc('hour', visit.arrival) and visit.acute_end
    where {{ matches(criteria, 'lytic', 'requests.drug') }} and not {{ matches(criteria, 'clearance', 'requests.drug') }}
    group by visit.hadm_id, visit.stay_id
),

billed as (
    select
        visit.hadm_id,
        visit.stay_id,
        string_agg(codes.ref, ' ') filter ({{ has_code(criteria, 'thrombolysis', 'codes') }}) as thrombolysis_refs,
        string_agg(codes.ref, ' ') filter ({{ has_code(criteria, 'thrombectomy', 'codes') }}) as thrombectomy_refs
    from visit
    inner join {{ ref('stg_procedures_icd') }} as codes on visit.hadm_id = codes.hadm_id and visit.acute_end >= codes.chartdate
    group by visit.hadm_id, visit.stay_id
),

explained as (
    select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'treated_elsewhere', 'codes') }}
    union
    select notes.hadm_id from {{ ref('stg_discharge') }} as notes
    inner join cases on notes.hadm_id = cases.hadm_id
    where {{ matches(criteria, 'withheld', 'notes.text') }}
),

reported as (
    select distinct visit.hadm_id
    from visit
    inner join {{ ref('imaging_reports') }} as reports
        on visit.subject_id = reports.subject_id and reports.charttime between visit.arrival and visit.departure
),

-- Onset, occlusion and excuses are only in notes. Where there are notes, these findings only spread a sample.
decided as (
    select
        visit.*,
        doses.* exclude (hadm_id, stay_id),
        billed.* exclude (hadm_id, stay_id),
        ordered.order_refs,
        reported.hadm_id is not null as has_reports,
        doses.needle_at > visit.arrival + {{ minutes(criteria, 'needle_minutes') }} as late,
        case
            when visit.arrival is null then 'no_arrival'
            when visit.summary_refs is null then 'no_summary'
            when doses.needle_at is not null then 'timed'
            when coalesce(ordered.order_refs, billed.thrombolysis_refs) is not null then 'untimed'
            when explained.hadm_id is not null then 'explained'
            else 'unexplained'
        end as finding
    from visit
    left join doses on visit.hadm_id = doses.hadm_id and visit.stay_id = doses.stay_id
    left join ordered on visit.hadm_id = ordered.hadm_id and visit.stay_id = ordered.stay_id
    left join billed on visit.hadm_id = billed.hadm_id and visit.stay_id = billed.stay_id
    left join explained on visit.hadm_id = explained.hadm_id
    left join reported on visit.hadm_id = reported.hadm_id
)

select
    subject_id,
    hadm_id,
    stay_id,
    case finding
        when 'timed' then if(late, 'no', 'yes')
        when 'explained' then 'yes'
        when 'unexplained' then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_arrival' then 'The time of arrival is unknown.'
        when 'no_summary' then 'There is no discharge summary to give onset, occlusion or reasons.'
        when 'timed' then format('A thrombolytic was given {} minutes after arrival.', date_diff('minute', arrival, needle_at))
        when 'untimed' then 'A thrombolytic was ordered or billed, and no table times a dose.'
        when 'explained' then 'No thrombolytic is charted, and a code or a keyword suggests why.'
        else 'No thrombolytic is charted, and no code or keyword suggests why.'
    end as reason,
    finding = 'no_arrival' or (finding = 'no_summary' and not has_reports) as settled,
    {{ named_refs(
        arrival='arrival_ref',
        needle="first_dose['ref']",
        context='summary_refs',
        absent="if(arrival is not null and needle_at is null, 'dose', null)"
    ) }} as evidence,
    {{ named_refs(
        doses='dose_refs',
        bolus="if(first_dose['is_bolus'], first_dose['ref'], null)",
        late_bolus="if(first_dose['is_bolus'] and late, first_dose['ref'], null)",
        ordered_and_billed='if(thrombolysis_refs is not null, order_refs, null)',
        billed_thrombectomy='thrombectomy_refs',
        billed="concat_ws(' ', thrombolysis_refs, thrombectomy_refs)"
    ) }} as row_sets,
    arrival as audit_start,
    acute_end as audit_end
from decided
