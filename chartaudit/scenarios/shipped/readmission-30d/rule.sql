with cases as (select * from {{ ref('cases') }}),

indexed as (
    select
        cases.subject_id,
        cases.hadm_id,
        stay.* exclude (subject_id, hadm_id),
        stay.dischtime + {{ days(criteria, 'window_days') }} as window_end
    from cases
    left join {{ ref('stays') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

imaging as (
    select indexed.subject_id, indexed.hadm_id, orders.ref
    from indexed
    inner join {{ ref('stg_poe') }} as orders on indexed.hadm_id = orders.hadm_id
    where {{ matches(criteria, 'imaging_order', 'orders.order_type') }}
    union all
    select indexed.subject_id, indexed.hadm_id, reports.ref
    from indexed
    inner join {{ ref('stg_radiology') }} as reports
        on indexed.subject_id = reports.subject_id and reports.charttime between indexed.arrival and indexed.departure
),

imaged as (
    select subject_id, hadm_id, min(ref) as imaging_ref, string_agg(ref, ' ') as imaging_refs
    from imaging
    group by subject_id, hadm_id
),

paired as (
    select
        indexed.subject_id,
        indexed.hadm_id,
        other.* exclude (subject_id, hadm_id),
        epoch(other.admittime - indexed.dischtime) / 86400 as gap_days,
        other.admittime between indexed.dischtime and indexed.window_end as in_window,
        other.admittime <= indexed.dischtime + {{ hours(criteria, 'continuation_hours') }} as at_once,
        other.drg_ref is not null
        and date_diff('day', other.admittime, other.dischtime) >= {{ threshold(criteria, 'inpatient_midnights') }}
        and {{ matches(criteria, 'observation', 'other.admission_type') }} as became_inpatient,
        -- A stay that continues another can inherit its emergency visit.
        (other.emergency_arrival is not null or {{ matches(criteria, 'from_emergency', 'other.admission_location') }})
        and other.arrival > indexed.admittime as through_emergency,
        {{ matches(criteria, 'to_hospital', 'indexed.discharge_location') }}
        and {{ matches(criteria, 'from_hospital', 'other.admission_location') }} as transferred_back,
        coalesce(indexed.summary_refs, other.summary_refs) is not null as has_summary
    from indexed
    inner join {{ ref('stays') }} as other
        on indexed.subject_id = other.subject_id and indexed.hadm_id != other.hadm_id
    where other.departure > indexed.dischtime
),

classed as (
    select
        *,
        case
            when gap_days < 0 then 'overlapping'
            when not in_window then 'late'
            when {{ matches(criteria, 'psychiatry', 'first_service') }} then 'not_inpatient'
            when
                {{ matches(criteria, 'observation', 'admission_type') }} and drg_ref is null
                and not {{ matches(criteria, 'observation_admit', 'admission_type') }} then 'not_inpatient'
            when always_planned then 'planned'
            when {{ matches(criteria, 'booked', 'admission_type') }} and not through_emergency and not acute then 'planned'
            when {{ matches(criteria, 'observation', 'admission_type') }} and became_inpatient is not true then 'doubtful'
            when (at_once and not through_emergency) or transferred_back then 'doubtful'
            else 'counts'
        end as class,
        case
            when class in ('overlapping', 'late', 'not_inpatient') or always_planned then true
            -- A summary can show that a booked return was for a complication, or that a direct one was booked.
            when class = 'planned' then has_procedure and not has_summary
            else through_emergency or acute or not has_summary
        end as sure
    from paired
),

returned as (
    select
        subject_id,
        hadm_id,
        min(ref) filter (class = 'overlapping') as overlap_ref,
        arg_min(ref, (admittime, ref)) filter (class = 'counts') as counted_ref,
        arg_min(principal_ref, (admittime, ref)) filter (class = 'counts') as cause_ref,
        arg_min_null(if(became_inpatient, drg_ref, null), admittime) filter (class = 'counts') as bill_ref,
        min(gap_days) filter (class = 'counts') as counted_gap,
        min(gap_days) filter (class = 'doubtful') as doubtful_gap,
        bool_or(class = 'counts' and sure) as surely_counts,
        bool_and(sure) as all_sure,
        count(*) filter (in_window) as in_window,
        string_agg(concat_ws(' ', ref, principal_ref), ' ') filter (in_window and class != 'counts') as uncounted_refs,
        string_agg(ref, ' ') filter (class = 'planned' and sure) as planned_refs,
        string_agg(stay_refs, ' ') filter (in_window and not (class = 'planned' and sure)) as other_return_refs,
        arg_min(concat_ws(' ', ref, ward_refs), (admittime, ref)) filter (
            class in ('counts', 'doubtful') or not sure
        ) as first_return_refs,
        string_agg(ref, ' ') filter (gap_days >= 0) as later_refs
    from classed
    group by subject_id, hadm_id
),

records as not materialized (
    select subject_id, ref, 'encounter' as kind, greatest(admittime, dischtime) as seen_at from {{ ref('stg_admissions') }}
    union all
    select subject_id, ref, 'encounter' as kind, greatest(intime, outtime) as seen_at from {{ ref('stg_edstays') }}
    union all
    select subject_id, ref, 'encounter' as kind, greatest(intime, outtime) as seen_at from {{ ref('stg_transfers') }}
    union all
    select subject_id, ref, 'test' as kind, charttime as seen_at from {{ ref('stg_labevents') }}
    union all
    select subject_id, ref, 'test' as kind, coalesce(charttime, chartdate) as seen_at from {{ ref('stg_microbiologyevents') }}
    union all
    select subject_id, ref, 'other' as kind, charttime as seen_at from {{ ref('stg_radiology') }}
    union all
    select subject_id, ref, 'other' as kind, charttime as seen_at from {{ ref('stg_discharge') }}
    union all
    select subject_id, ref, 'other' as kind, cast(chartdate as timestamp) as seen_at from {{ ref('stg_omr') }}
),

afterwards as (
    select
        indexed.subject_id,
        indexed.hadm_id,
        indexed.window_end,
        bool_or(records.kind = 'encounter') as has_encounter,
        cast(min(records.seen_at) filter (records.kind = 'test') as date) as first_test,
        cast(max(records.seen_at) filter (records.kind = 'test') as date) as last_test
    from indexed
    inner join records on indexed.subject_id = records.subject_id and indexed.window_end <= records.seen_at
    group by indexed.subject_id, indexed.hadm_id, indexed.window_end
),

-- Years of later admissions hold too many tests to list them all.
followed as (
    select afterwards.subject_id, afterwards.hadm_id, string_agg(records.ref, ' ') as follow_up_refs
    from afterwards
    inner join records on afterwards.subject_id = records.subject_id and afterwards.window_end <= records.seen_at
    where
        records.kind != 'test' or not afterwards.has_encounter
        or cast(records.seen_at as date) in (afterwards.first_test, afterwards.last_test)
    group by afterwards.subject_id, afterwards.hadm_id
),

decided as (
    select
        indexed.*,
        imaged.* exclude (subject_id, hadm_id),
        returned.* exclude (subject_id, hadm_id),
        followed.follow_up_refs,
        seen.ref as last_ref,
        epoch(seen.last_seen - indexed.dischtime) / 86400 as followed_days,
        case
            when indexed.died then 'died'
            when indexed.dischtime is null then 'no_discharge'
            when indexed.icu_ref is null then 'no_icu'
            when imaged.imaging_ref is null then 'no_imaging'
            when returned.overlap_ref is not null then 'overlap'
            when returned.counted_ref is not null then 'readmitted'
            when returned.doubtful_gap is not null then 'doubtful'
            when seen.last_seen >= indexed.window_end then 'stayed_out'
            else 'lost'
        end as finding
    from indexed
    left join imaged on indexed.subject_id = imaged.subject_id and indexed.hadm_id = imaged.hadm_id
    left join returned on indexed.subject_id = returned.subject_id and indexed.hadm_id = returned.hadm_id
    left join followed on indexed.subject_id = followed.subject_id and indexed.hadm_id = followed.hadm_id
    left join {{ ref('last_records') }} as seen on indexed.subject_id = seen.subject_id
)

select
    subject_id,
    hadm_id,
    case finding
        when 'readmitted' then 'yes' when 'stayed_out' then 'no' when 'doubtful' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'died' then 'The patient died in the index stay.'
        when 'no_discharge' then 'No discharge time is recorded.'
        when 'no_icu' then 'The index stay shows no ICU care.'
        when 'no_imaging' then 'The index stay shows no imaging.'
        when 'overlap' then 'Another admission was under way at the index discharge.'
        when 'readmitted' then format('An unplanned inpatient admission began {:.1f} days after discharge.', counted_gap)
        when 'doubtful' then format('A return after {:.1f} days may not be a new inpatient admission.', doubtful_gap)
        else format(
            'Returns in the window: {}, and none counts. Records end {:.1f} days after discharge.',
            coalesce(in_window, 0), coalesce(followed_days, 0)
        )
    end as reason,
    case
        when finding = 'readmitted' then surely_counts
        when finding in ('doubtful', 'stayed_out', 'lost') then coalesce(all_sure, true)
        else true
    end as settled,
    {{ named_refs(
        index='ref',
        eligibility="concat_ws(' ', icu_ref, imaging_ref)",
        readmission="if(finding = 'readmitted' and surely_counts, counted_ref, null)",
        follow_up="if(finding in ('stayed_out', 'lost') and last_ref != ref, last_ref, null)",
        context="concat_ws(' ', overlap_ref, if(surely_counts, null, counted_ref), cause_ref, bill_ref, uncounted_refs)",
        absent="case when finding = 'no_icu' then 'icu_stay' when finding = 'no_imaging' then 'imaging'
            when finding in ('stayed_out', 'lost') and coalesce(in_window, 0) = 0 then 'return' end"
    ) }} as evidence,
    {{ named_refs(
        index="concat_ws(' ', ref, transfer_refs)",
        index_stay="concat_ws(' ', stay_refs, imaging_refs, patient_ref)",
        outcome='ref',
        death_signs="if(died, ref, death_code_refs)",
        follow_up='follow_up_refs',
        planned='planned_refs',
        other_returns='other_return_refs',
        first_return='first_return_refs',
        later_admissions='later_refs'
    ) }} as row_sets,
    if(finding in ('no_icu', 'no_imaging'), arrival, dischtime) as audit_start,
    if(finding in ('no_icu', 'no_imaging'), departure, window_end) as audit_end
from decided
