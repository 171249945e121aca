with cases as (select * from {{ ref('cases') }}),

stays as (
    select
        cases.*,
        icu.stay_id as known_stay,
        icu.intime,
        icu.intime + {{ hours(criteria, 'window_hours') }} as window_end,
        admission.summary_refs
    from cases
    left join {{ ref('stg_icustays') }} as icu
        on cases.subject_id = icu.subject_id and cases.hadm_id = icu.hadm_id and cases.stay_id = icu.stay_id
    left join {{ ref('admission_windows') }} as admission on cases.hadm_id = admission.hadm_id
),

events as (
    select
        events.*,
        stays.intime,
        stays.window_end,
        events.ended_at >= stays.intime and events.started_at <= stays.window_end as in_window,
        events.started_at <= stays.intime + {{ hours(criteria, 'after_hours') }} as at_outset,
        case events.kind
            when 'bicarbonate' then events.result < {{ threshold(criteria, 'acidotic_bicarbonate') }}
            when 'ph' then events.result < {{ threshold(criteria, 'ph') }}
        end as acidotic,
        case events.kind
            when 'anion_gap' then events.result > {{ threshold(criteria, 'gap') }}
            when 'ketones' then events.result >= {{ threshold(criteria, 'ketosis') }}
        end as ketotic
    from {{ ref('events') }} as events
    inner join stays on events.stay_id = stays.known_stay
),

course as (
    select
        stay_id,
        min(started_at) filter (at_outset and acidotic) as acidotic_at,
        arg_min(ref, (started_at, ref)) filter (at_outset and acidotic) as acidosis_ref,
        arg_min(ref, (started_at, ref)) filter (at_outset and ketotic) as ketosis_ref,
        array_to_string(
            list(ref order by started_at, ref) filter (at_outset and kind in ('bicarbonate', 'ph', 'anion_gap'))[:12], ' '
        ) as outset_refs,
        arg_min(ref, (started_at, ref)) filter (in_window and kind = 'infusion') as first_infusion_ref,
        arg_max(ref, (started_at, ref)) filter (in_window and kind = 'infusion') as last_infusion_ref,
        arg_min(ref, (started_at, ref)) filter (in_window and kind = 'dextrose') as dextrose_ref,
        arg_min(ref, (started_at, ref)) filter (in_window and kind = 'long_acting') as overlap_ref,
        arg_min(ref, (started_at, ref)) filter (in_window and kind = 'replacement') as replacement_ref,
        arg_max(result, (started_at, ref)) filter (in_window and kind = 'creatinine')
        - arg_min(result, (started_at, ref)) filter (kind = 'creatinine')
        >= {{ threshold(criteria, 'creatinine_rise') }} as kidney_injury,
        arg_min(ref, (started_at, ref)) filter (kind = 'creatinine') || ' '
        || arg_max(ref, (started_at, ref)) filter (in_window and kind = 'creatinine') as creatinine_refs,
        string_agg(ref, ' ') filter (started_at >= intime and kind in ('glucose', 'fingerstick')) as glucose_refs,
        string_agg(ref, ' ') filter (started_at >= intime and kind = 'ketones') as ketone_refs,
        string_agg(ref, ' ') filter (
            started_at >= intime
            and kind in ('glucose', 'fingerstick', 'sodium', 'chloride', 'bicarbonate', 'reported_anion_gap', 'ph', 'ketones')
        ) as marker_refs,
        -- Chloride is cited only to work out a gap. The reported gap is never below the true one, so it can show closure.
        string_agg(if(kind in ('bicarbonate', 'ph'), kind, 'anion_gap') || '/' || ref, ' ') filter (
            started_at >= intime and kind in ('bicarbonate', 'chloride', 'reported_anion_gap', 'ph')
        ) as acid_base_refs
    from events
    group by stay_id
),

draws as (
    select
        draw.stay_id,
        draw.started_at,
        draw.intime,
        draw.in_window,
        min(near.result) filter (near.kind = 'glucose') as glucose,
        max(near.result) filter (near.kind = 'bicarbonate') as bicarbonate,
        min(near.result) filter (near.kind = 'anion_gap') as gap,
        max(near.result) filter (near.kind = 'ph') as ph,
        min(near.result) filter (near.kind = 'ketones') as ketones,
        string_agg(distinct near.ref, ' ') as refs
    from events as draw
    inner join course on draw.stay_id = course.stay_id and draw.started_at > course.acidotic_at
    inner join events as near on draw.stay_id = near.stay_id and (near.in_window or not draw.in_window)
    where
        draw.kind = 'bicarbonate' and draw.started_at >= draw.intime
        and (
            (near.kind in ('glucose', 'bicarbonate', 'anion_gap') and near.started_at = draw.started_at)
            or (
                near.kind in ('ph', 'ketones')
                and near.started_at between draw.started_at - {{ hours(criteria, 'near_hours') }}
                and draw.started_at + {{ hours(criteria, 'near_hours') }}
            )
        )
    group by draw.stay_id, draw.started_at, draw.intime, draw.in_window
),

-- `passes` is null where a missing result could have decided it.
judged as (
    select
        *,
        bicarbonate >= {{ threshold(criteria, 'resolved_bicarbonate') }} as buffered,
        gap <= {{ threshold(criteria, 'gap') }} as closed,
        ph > {{ threshold(criteria, 'ph') }} as neutral,
        coalesce(
            ketones < {{ threshold(criteria, 'cleared_ketones') }}
            and (ph >= {{ threshold(criteria, 'ph') }} or bicarbonate >= {{ threshold(criteria, 'acidotic_bicarbonate') }}),
            false
        ) as cleared,
        cleared or (
            glucose < {{ threshold(criteria, 'glucose') }}
            and ((buffered and closed) or (buffered and neutral) or (closed and neutral))
        ) as passes,
        bool_or(cleared) over (partition by stay_id) as ever_cleared
    from draws
),

deciding as (
    select
        * exclude (intime, in_window),
        date_diff('minute', intime, started_at) / 60 as hours_in
    from judged
    where (passes and in_window) or (not passes and started_at >= intime + {{ hours(criteria, 'late_from_hours') }})
    qualify row_number() over (
        partition by stay_id order by passes desc, in_window desc, if(in_window and not passes, -hours_in, hours_in) asc
    ) = 1
),

first_breach as (
    select * from {{ ref('breaches') }}
    qualify row_number() over (
        partition by stay_id order by seen desc, doubtful is true asc, breached_at asc, breach asc, result_ref asc, dose_ref asc
    ) = 1
),

imaged as (
    select distinct stays.stay_id
    from stays
    inner join {{ ref('imaging_reports') }} as reports on stays.subject_id = reports.subject_id
    where reports.charttime between stays.intime and stays.intime + {{ hours(criteria, 'late_to_hours') }}
),

decided as (
    select
        stays.*,
        course.* exclude (stay_id),
        deciding.* exclude (stay_id),
        first_breach.* exclude (stay_id),
        imaged.stay_id is not null as has_report,
        glucose < {{ threshold(criteria, 'glucose') }} as glucose_fell,
        case
            when acidosis_ref is null or ketosis_ref is null then 'unconfirmed'
            when seen then 'breach'
            when not passes and (glucose_fell and kidney_injury) is not true then 'persisted'
            when passes is null then 'unmeasured'
            when first_infusion_ref is null then 'no_infusion'
            when breach is not null then 'unseen'
            when passes then 'resolved'
            else 'obscured'
        end as finding
    from stays
    left join course on stays.known_stay = course.stay_id
    left join deciding on stays.known_stay = deciding.stay_id
    left join first_breach on stays.known_stay = first_breach.stay_id
    left join imaged on stays.known_stay = imaged.stay_id
)

select
    subject_id,
    hadm_id,
    stay_id,
    case
        when finding = 'resolved' then 'yes'
        when finding in ('breach', 'persisted') then 'no'
        when finding = 'obscured' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case if(finding = 'breach', breach, finding)
        when 'unconfirmed' then 'The results around ICU admission do not confirm ketoacidosis.'
        when 'dextrose' then 'Insulin continued without dextrose after glucose had come down.'
        when 'low_potassium' then 'Insulin was given while potassium was known to be low.'
        when 'replacement' then 'A low potassium was not replaced in time.'
        when 'overlap' then 'The insulin infusion ended without enough subcutaneous overlap.'
        when 'persisted' then format('It had not resolved by the draw at {:.1f} hours.', hours_in)
        when 'unmeasured' then 'No draw shows whether it resolved in time.'
        when 'no_infusion' then 'The ICU charted no insulin infusion.'
        when 'unseen' then 'The records cannot show whether a step of treatment was taken.'
        when 'resolved' then format('It had resolved at {:.1f} hours, with no breach.', hours_in)
        else format('Acidosis persisted at {:.1f} hours, beside a rising creatinine.', hours_in)
    end as reason,
    -- A summary can excuse a breach, and any note can report a complication.
    case
        when finding = 'breach'
            then (summary_refs is null and doubtful is not true) or (not passes and glucose_fell is not true) is true
        when finding = 'persisted' then glucose_fell is not true or (summary_refs is null and not has_report)
        when finding = 'unseen' then summary_refs is null
        else true
    end as settled,
    {{ named_refs(
        diagnosis="if(finding = 'unconfirmed', outset_refs, acidosis_ref || ' ' || ketosis_ref)",
        marker="if(finding != 'unconfirmed', refs, null)",
        treatment="if(finding != 'unconfirmed', concat_ws(' ', first_infusion_ref, last_infusion_ref, dextrose_ref,
            overlap_ref, replacement_ref, dose_ref), null)",
        context="if(finding = 'obscured', creatinine_refs, if(finding in ('breach', 'unseen'), result_ref, null))",
        absent="case when finding in ('unconfirmed', 'unmeasured') then 'chemistry' when finding = 'no_infusion' then 'infusion'
            when finding in ('breach', 'unseen') and breach != 'low_potassium' then breach end"
    ) }} as evidence,
    {{ named_refs(
        markers='marker_refs',
        glucose='glucose_refs',
        acid_base='acid_base_refs',
        ketones='if(ever_cleared, ketone_refs, null)',
        breach="if(seen, concat_ws(' ', result_ref, dose_ref), null)",
        persisting='if(not passes, refs, null)'
    ) }} as row_sets,
    if(finding = 'unconfirmed', intime - {{ hours(criteria, 'before_hours') }}, intime) as audit_start,
    if(finding = 'unconfirmed', intime + {{ hours(criteria, 'after_hours') }}, window_end) as audit_end
from decided
