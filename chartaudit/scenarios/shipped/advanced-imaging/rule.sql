{% set margin = minutes(criteria, 'margin_minutes') %}

with cases as (select * from {{ ref('cases') }}),

stays as (
    select
        subject_id,
        hadm_id,
        ref,
        intime,
        outtime,
        row_number() over (partition by subject_id, hadm_id order by intime, ref) as place
    from {{ ref('stg_icustays') }}
),

audited as (
    select
        cases.subject_id,
        cases.hadm_id,
        stays.ref as stay_ref,
        stays.intime,
        stays.outtime,
        -- A stay can be registered as starting before the admission, or as ending after it.
        least(admission.arrival, stays.intime - {{ margin }}) as arrival,
        greatest(admission.departure, stays.outtime + {{ margin }}) as departure
    from cases
    left join {{ ref('admission_windows') }} as admission
        on cases.subject_id = admission.subject_id and cases.hadm_id = admission.hadm_id
    left join stays on cases.subject_id = stays.subject_id and cases.hadm_id = stays.hadm_id and stays.place = 1
),

records as (
    select
        subject_id,
        ref,
        note_id,
        'report' as source,
        charttime as timed_at,
        case
            when {{ matches(criteria, 'plain_film', 'exam') }} then 'plain'
            when done_elsewhere or {{ matches(criteria, 'not_a_study', 'exam') }} then 'other'
            when {{ matches(criteria, 'guided', 'exam') }} then 'guided'
            else modality
        end as kind,
        false as cancelled
    from {{ ref('imaging_reports') }}

    union all

    select
        subject_id,
        ref,
        null as note_id,
        'charted' as source,
        starttime as timed_at,
        case
            when {{ has_itemid(criteria, 'ct_scan') }} then 'ct'
            when {{ has_itemid(criteria, 'mri_scan') }} then 'mri'
            else 'other'
        end as kind,
        false as cancelled
    from {{ ref('stg_procedureevents') }}
    where
        {{ has_itemid(criteria, 'ct_scan') }} or {{ has_itemid(criteria, 'mri_scan') }}
        or {{ has_itemid(criteria, 'other_trip') }}

    union all

    select
        subject_id,
        ref,
        null as note_id,
        'order' as source,
        ordertime as timed_at,
        case
            when {{ matches(criteria, 'ct_order', 'order_subtype') }} then 'ct'
            when {{ matches(criteria, 'mri_order', 'order_subtype') }} then 'mri'
            when {{ matches(criteria, 'guided_order', 'order_subtype') }} then 'guided'
            else 'other'
        end as kind,
        transaction_type = 'D/C' or discontinued_by_poe_id is not null as cancelled
    from {{ ref('stg_poe') }}
    where order_type = 'Radiology'
),

timed as (
    select
        audited.hadm_id,
        records.*,
        records.kind in ('ct', 'mri', 'guided') as qualifies,
        records.timed_at between audited.intime and audited.outtime as during,
        records.timed_at <= audited.outtime as by_the_end,
        records.timed_at > audited.intime + {{ margin }} and records.timed_at < audited.outtime - {{ margin }} as inside,
        records.timed_at between audited.intime - {{ margin }} and audited.outtime + {{ margin }} as near,
        records.source = 'order' and coalesce(
            max(if(records.source = 'order', null, records.timed_at))
                over (partition by audited.subject_id, audited.hadm_id, records.kind)
            < records.timed_at,
            true
        ) as unanswered
    from audited
    inner join records
        on audited.subject_id = records.subject_id and records.timed_at between audited.arrival and audited.departure
),

-- The row that names a report's exam is as good a citation as the report.
exam_names as (
    select note_id, string_agg(ref, ' ') as refs
    from {{ ref('stg_radiology_detail') }}
    where field_name = 'exam_name' and note_id in (select timed.note_id from timed)
    group by note_id
),

placed as (
    select
        timed.*,
        concat_ws(' ', timed.ref, exam_names.refs) as refs,
        exists(
            select 1 from stays
            where stays.hadm_id = timed.hadm_id and stays.place > 1 and timed.timed_at between stays.intime and stays.outtime
        ) as in_later_stay
    from timed
    left join exam_names on timed.note_id = exam_names.note_id
),

imaging as (
    select
        subject_id,
        hadm_id,
        arg_min(ref, (source = 'charted', timed_at, ref)) filter (qualifies and inside and source != 'order') as study_ref,
        count(distinct source) filter (qualifies and inside and source != 'order') as witnesses,
        min(ref) filter (qualifies and near and source != 'order') as borderline_ref,
        min(ref) filter (qualifies and not near and source = 'report') as elsewhere_ref,
        min(ref) filter (qualifies and during and unanswered and not cancelled) as open_order_ref,
        count(*) filter (source = 'report') as reports,
        count(*) filter (source = 'order' and during) as radiology_orders,
        count(*) filter ((near and source != 'order' and kind != 'plain') or (qualifies and by_the_end and unanswered)) as doubts,
        string_agg(refs, ' ') filter (source != 'order') as performed_refs,
        string_agg(refs, ' ') filter (source = 'order') as order_refs,
        string_agg(refs, ' ') filter (near) as in_stay_refs,
        string_agg(refs, ' ') filter (not near and in_later_stay) as other_stay_refs,
        string_agg(refs, ' ') filter (not near and not in_later_stay) as outside_refs
    from placed
    group by subject_id, hadm_id
),

all_stays as (
    select subject_id, hadm_id, string_agg(ref, ' ') as stay_refs, string_agg(ref, ' ') filter (place > 1) as later_refs
    from stays
    group by subject_id, hadm_id
),

with_orders as (
    select distinct audited.hadm_id
    from audited
    inner join {{ ref('stg_poe') }} as orders
        on audited.subject_id = orders.subject_id and orders.ordertime between audited.intime and audited.outtime
),

addenda as (
    select audited.subject_id, audited.hadm_id, string_agg(notes.ref, ' ') as refs
    from audited
    inner join {{ ref('stg_radiology') }} as notes
        on audited.subject_id = notes.subject_id and audited.intime <= notes.charttime
    where notes.note_type = 'AR'
    group by audited.subject_id, audited.hadm_id
),

decided as (
    select
        audited.*,
        imaging.* exclude (subject_id, hadm_id),
        all_stays.* exclude (subject_id, hadm_id),
        addenda.refs as addendum_refs,
        case
            when audited.intime is null or audited.outtime is null then 'no_stay'
            when imaging.study_ref is not null then 'done'
            when imaging.borderline_ref is not null then 'borderline'
            when imaging.open_order_ref is not null then 'open_order'
            when coalesce(imaging.reports, 0) = 0 and (imaging.radiology_orders > 0 or with_orders.hadm_id is null)
                then 'no_reports'
            else 'none'
        end as finding
    from audited
    left join imaging on audited.subject_id = imaging.subject_id and audited.hadm_id = imaging.hadm_id
    left join all_stays on audited.subject_id = all_stays.subject_id and audited.hadm_id = all_stays.hadm_id
    left join addenda on audited.subject_id = addenda.subject_id and audited.hadm_id = addenda.hadm_id
    left join with_orders on audited.hadm_id = with_orders.hadm_id
)

select
    subject_id,
    hadm_id,
    case finding
        when 'done' then 'yes'
        when 'none' then 'no'
        when 'borderline' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_stay' then 'The admission has no ICU stay with a start and an end.'
        when 'done' then 'A qualifying study is timed inside the first ICU stay.'
        when 'borderline' then 'A qualifying study is timed close to an end of the first ICU stay, and none inside it.'
        when 'open_order' then 'A qualifying order of the first ICU stay has no known outcome.'
        when 'no_reports' then 'The admission has no radiology reports, and its orders do not rule imaging out.'
        else 'No qualifying study is timed in or near the first ICU stay.'
    end as reason,
    -- Only a report's text tells whether images were made here, and what an unfamiliar exam was.
    case finding
        when 'no_stay' then true
        when 'done' then witnesses > 1
        when 'none' then coalesce(doubts, 0) = 0
        else false
    end as settled,
    {{ named_refs(
        stay='stay_refs',
        study='study_ref',
        context="case finding when 'borderline' then borderline_ref when 'open_order' then open_order_ref
            when 'none' then elsewhere_ref end",
        absent="if(finding in ('open_order', 'no_reports', 'none'), 'study', null)"
    ) }} as evidence,
    {{ named_refs(
        stays='stay_refs', later_stays='later_refs', performed='performed_refs', orders='order_refs',
        in_stay='in_stay_refs', other_stay='other_stay_refs', outside='outside_refs', addenda='addendum_refs'
    ) }} as row_sets,
    coalesce(intime, arrival) as audit_start,
    coalesce(outtime, departure) as audit_end
from decided
