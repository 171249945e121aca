with cases as (select * from {{ ref('cases') }}),

arrived as (
    select
        cases.subject_id,
        cases.hadm_id,
        stay.ref as admission_ref,
        stay.summary_refs,
        least(stay.departure, stay.deathtime) as departure,
        {{ matches(criteria, 'transferred', 'stay.admission_location') }} as transferred,
        visits.ref as visit_ref,
        visits.intime as time_zero,
        visits.outtime as left_emergency,
        visits.intime + {{ hours(criteria, 'early_hours') }} as early_end,
        visits.intime + {{ hours(criteria, 'later_hours') }} as later_end
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
    left join {{ ref('stg_edstays') }} as visits
        on cases.subject_id = visits.subject_id and cases.hadm_id = visits.hadm_id
    qualify row_number() over (partition by cases.subject_id, cases.hadm_id order by visits.intime, visits.ref) = 1
),

other_visits as (
    select arrived.subject_id, arrived.hadm_id, string_agg(visits.ref, ' ' order by visits.ref) as refs
    from arrived
    inner join {{ ref('stg_edstays') }} as visits
        on arrived.subject_id = visits.subject_id and arrived.visit_ref != visits.ref
    where
        visits.hadm_id = arrived.hadm_id
        or (visits.intime <= arrived.time_zero and visits.outtime >= arrived.time_zero - {{ hours(criteria, 'return_hours') }})
    group by arrived.subject_id, arrived.hadm_id
),

antibiotics as not materialized (
    select *, shown_by = 'given' and not has_route and agent like '%floxacin' as maybe_tablet
    from {{ ref('antibiotic_records') }}
    where shown_by != 'withheld'
),

records as (
    select
        subject_id,
        ref,
        charttime as done_at,
        case
            when {{ has_itemid(criteria, 'bilirubin') }} then 'bilirubin'
            when {{ has_itemid(criteria, 'platelets') }} then 'platelets'
            else analyte
        end as kind,
        result
    from {{ ref('lab_results') }}
    where kind in ('lactate', 'white_cells', 'creatinine', 'inr', 'bilirubin', 'platelets')

    union all by name

    select subject_id, ref, charttime as done_at, vital as kind, result from {{ ref('vital_signs') }}

    union all by name

    select
        subject_id,
        refs as ref,
        drawn_at as done_at,
        if(date_only, drawn_at + to_seconds(86399), null) as day_end,
        if(date_only, 'dated_culture', 'culture') as kind
    from {{ ref('cultures') }}
    where {{ matches(criteria, 'blood_culture', 'specimen') }}

    union all by name

    select
        subject_id,
        ref,
        started_at as done_at,
        if(shown_by = 'given', 'dose', 'intended_dose') as kind,
        if({{ matches(criteria, 'broad_spectrum', 'agent') }} and not enteral and not maybe_tablet, agent, null) as broad_agent
    from antibiotics

    union all by name

    select subject_id, ref, started_at as done_at, 'intended_dose' as kind, agent as broad_agent from antibiotics
    where maybe_tablet

    union all by name

    select subject_id, ref, given_at as done_at, 'vasopressor' as kind from {{ ref('administrations') }}
    where {{ matches(criteria, 'vasopressor', 'drug') }} and not {{ matches(criteria, 'not_infused', 'drug') }}

    union all by name

    select subject_id, ref, charttime as done_at, 'dispensed_vasopressor' as kind from {{ ref('stg_pyxis') }}
    where {{ matches(criteria, 'vasopressor', 'name') }}

    union all by name

    select
        subject_id,
        ref,
        starttime as done_at,
        case
            when {{ has_itemid(criteria, 'emergency_total') }} then 'emergency_total'
            when {{ has_itemid(criteria, 'theatre_total') }} then 'theatre_total'
            when not {{ has_itemid(criteria, 'crystalloid') }} then null
            when {{ matches(criteria, 'bolus', 'ordercategoryname') }} then 'bolus'
            when
                {{ matches(criteria, 'infusion', 'ordercategoryname') }}
                and rate > {{ threshold(criteria, 'resuscitation_rate') }} then 'bolus'
        end as kind,
        try_cast(amount * if(amountuom = 'L', 1000, 1) as decimal(18, 1)) as result,
        try_cast(nullif(patientweight, 0) as decimal(18, 1)) as weight
    from {{ ref('stg_inputevents') }}
    where kind is not null and amount > 0

    union all by name

    select subject_id, charttime as done_at, 'emar_entry' as kind from {{ ref('stg_emar') }}

    union all by name

    select subject_id, intime as done_at, 'icu' as kind from {{ ref('stg_icustays') }}
),

events as (
    select
        arrived.hadm_id,
        records.*,
        records.done_at <= arrived.early_end as early,
        records.done_at <= arrived.later_end as in_bundle,
        records.done_at between arrived.time_zero and arrived.left_emergency as in_emergency,
        case records.kind
            when 'temperature'
                then result not between {{ threshold(criteria, 'hypothermia') }} and {{ threshold(criteria, 'fever') }}
            when 'heart_rate' then result > {{ threshold(criteria, 'fast_pulse') }}
            when 'respiratory_rate' then result > {{ threshold(criteria, 'fast_breathing') }}
            when 'white_cells'
                then
                    result < {{ threshold(criteria, 'low_white_cells') }}
                    or result > {{ threshold(criteria, 'high_white_cells') }}
        end as inflamed,
        case records.kind
            when 'systolic' then result < {{ threshold(criteria, 'low_systolic') }}
            when 'mean_pressure' then result < {{ threshold(criteria, 'low_mean') }}
        end as low_pressure,
        case records.kind
            when 'lactate' then result > {{ threshold(criteria, 'raised_lactate') }}
            when 'creatinine' then result > {{ threshold(criteria, 'high_creatinine') }}
            when 'bilirubin' then result > {{ threshold(criteria, 'high_bilirubin') }}
            when 'platelets' then result < {{ threshold(criteria, 'low_platelets') }}
            when 'inr' then result > {{ threshold(criteria, 'high_inr') }}
            else low_pressure
        end as dysfunction,
        (records.done_at, records.ref) as place
    from arrived
    inner join records on arrived.subject_id = records.subject_id
    where
        coalesce(records.day_end, records.done_at) >= arrived.time_zero - {{ hours(criteria, 'lead_hours') }}
        and records.done_at <= arrived.time_zero + {{ hours(criteria, 'suspicion_hours') }}
),

later_pressures as (
    select subject_id, hadm_id, done_at, bool_or(low_pressure) as low, min(ref) filter (low_pressure) as ref
    from events
    where low_pressure is not null and in_bundle and not early
    group by subject_id, hadm_id, done_at
    qualify
        row_number() over (partition by subject_id, hadm_id order by done_at desc)
        <= {{ threshold(criteria, 'last_readings') }}
),

still_low as (
    select subject_id, hadm_id, string_agg(ref, ' ' order by ref) as refs
    from later_pressures
    where low
    group by subject_id, hadm_id
    having count(*) = {{ threshold(criteria, 'last_readings') }}
),

course as (
    select
        subject_id,
        hadm_id,
        bool_or(kind in ('culture', 'dated_culture', 'dose'))
        and count(distinct kind) filter (inflamed and in_bundle) >= {{ threshold(criteria, 'inflammation_signs') }}
        and count(*) filter (dysfunction and in_bundle) > 0 as severe,
        count(*) filter (dysfunction and in_bundle and (low_pressure or kind = 'lactate')) > 0 as plainly_acute,
        arg_min(ref, place) filter (dysfunction and in_bundle) as dysfunction_ref,
        arg_min(ref, place) filter (inflamed and in_bundle) as inflamed_ref,
        -- SEP-1's own clock starts no sooner than the last of the three parts of severe sepsis.
        greatest(
            min(done_at) filter (kind in ('culture', 'dose')),
            list_sort([
                {% for sign in ['temperature', 'heart_rate', 'respiratory_rate', 'white_cells'] %}
                    min(done_at) filter (inflamed and kind = '{{ sign }}'){{ ',' if not loop.last }}
                {% endfor %}
            ], 'ASC', 'NULLS LAST')[{{ threshold(criteria, 'inflammation_signs') }}],
            min(done_at) filter (dysfunction)
        ) as presented_at,
        min(done_at) filter (kind = 'lactate' and result is not null) as lactate_at,
        list_sort(list(distinct done_at) filter (kind = 'lactate' and result is not null))[2] as repeat_at,
        arg_min(dysfunction, (done_at, -result)) filter (kind = 'lactate' and result is not null) as lactate_raised,
        count(distinct done_at) filter (kind = 'lactate' and result is not null and in_bundle) as lactates,
        min(done_at) filter (kind = 'lactate' and result is null) as blank_lactate_at,
        array_to_string(min_by(ref, place, 2) filter (kind = 'lactate'), ' ') as lactate_refs,
        min(done_at) filter (kind = 'culture') as culture_at,
        count(*) filter (kind = 'dated_culture' and early) > 0 as culture_untimed,
        arg_min(split_part(ref, ' ', 1), place) filter (kind in ('culture', 'dated_culture')) as culture_ref,
        min(done_at) filter (kind = 'dose') as dose_at,
        arg_min(ref, place) filter (kind = 'dose') as dose_ref,
        min(done_at) filter (kind = 'dose' and broad_agent is not null) as broad_at,
        arg_min(ref, place) filter (kind = 'dose' and broad_agent is not null) as broad_ref,
        not list_has_all(
            coalesce(list(broad_agent) filter (kind = 'dose' and in_bundle), []),
            coalesce(list(broad_agent) filter (kind = 'intended_dose' and early), [])
        ) as dose_uncharted,
        bool_or(kind = 'emar_entry' and in_emergency and early) as emar_in_use,
        min(done_at) filter (kind = 'icu') as icu_at,
        count(*) filter (kind = 'lactate' and early and result >= {{ threshold(criteria, 'shock_lactate') }}) > 0
        or count(distinct done_at) filter (low_pressure and early) >= {{ threshold(criteria, 'low_readings') }} as needs_fluid,
        coalesce(sum(result) filter (kind = 'bolus' and in_bundle), 0) as bolus_ml,
        bool_or(kind = 'bolus' and early) as early_bolus,
        min(done_at) filter (kind = 'bolus' and not in_bundle) as late_bolus_at,
        sum(result) filter (kind = 'emergency_total') as emergency_ml,
        coalesce(sum(result) filter (kind = 'theatre_total'), 0) as theatre_ml,
        arg_min(weight, place) as weight,
        array_to_string(
            min_by(ref, place, 10) filter (kind = 'emergency_total' or kind = 'bolus' and in_bundle), ' '
        ) as fluid_refs,
        min(done_at) filter (kind = 'vasopressor') as vasopressor_at,
        arg_min(ref, place) filter (kind = 'vasopressor') as vasopressor_ref,
        bool_or(kind = 'dispensed_vasopressor' and in_bundle) as vasopressor_dispensed,
        string_agg(ref, ' ' order by ref) filter (kind = 'dose') as dose_refs,
        string_agg(ref, ' ' order by ref) filter (
            low_pressure is not null
            or kind in ('lactate', 'culture', 'dated_culture', 'dose', 'bolus', 'emergency_total', 'vasopressor')
        ) as timed_refs
    from events
    group by subject_id, hadm_id
),

graded as (
    select
        arrived.*,
        course.* exclude (subject_id, hadm_id),
        other_visits.refs as other_refs,
        if(needs_fluid, still_low.refs, null) as still_low_refs,
        weight * {{ threshold(criteria, 'fluid_per_kg') }} * (100 - {{ threshold(criteria, 'shortfall_percent') }}) as target,
        -- The target is in hundredths of a millilitre, which keeps the comparison exact.
        100 * (bolus_ml + if(icu_at <= later_end, coalesce(emergency_ml, 0), 0)) as volume,
        case
            when lactate_at <= early_end then 'met'
            when blank_lactate_at <= early_end then 'unknown'
            else 'missed'
        end as lactate,
        case
            when lactate_raised is not true or lactates > 1 then 'met'
            when blank_lactate_at > lactate_at and blank_lactate_at <= later_end then 'unknown'
            else 'missed'
        end as repeat_lactate,
        case
            when culture_at <= least(early_end, dose_at) then 'met'
            when culture_untimed then 'unknown'
            else 'missed'
        end as culture,
        case
            when broad_at <= early_end then 'met'
            when emar_in_use and not dose_uncharted then 'missed'
            else 'unknown'
        end as antibiotic,
        case
            when not needs_fluid then 'met'
            when volume >= target and (early_bolus or icu_at <= early_end and emergency_ml > 0) then 'met'
            when icu_at <= later_end and emergency_ml > 0 and volume + 100 * theatre_ml < target then 'missed'
            else 'unknown'
        end as fluid,
        case
            when still_low_refs is null or vasopressor_at <= later_end then 'met'
            when fluid != 'unknown' and not vasopressor_dispensed and (emar_in_use or icu_at <= later_end) then 'missed'
            else 'unknown'
        end as vasopressor,
        [lactate, repeat_lactate, culture, antibiotic, fluid, vasopressor] as states,
        presented_at + {{ hours(criteria, 'early_hours') }} as sep1_early_end,
        presented_at + {{ hours(criteria, 'later_hours') }} as sep1_later_end,
        (
            (lactate != 'missed' or lactate_at <= sep1_early_end)
            and (repeat_lactate != 'missed' or repeat_at <= sep1_later_end)
            and (culture != 'missed' or culture_at <= least(sep1_early_end, dose_at))
            and (antibiotic != 'missed' or broad_at <= sep1_early_end)
            and (fluid != 'missed' or late_bolus_at <= sep1_later_end)
            and (vasopressor != 'missed' or vasopressor_at <= sep1_later_end)
        ) is true as may_pass_sep1
    from arrived
    left join course on arrived.subject_id = course.subject_id and arrived.hadm_id = course.hadm_id
    left join other_visits on arrived.subject_id = other_visits.subject_id and arrived.hadm_id = other_visits.hadm_id
    left join still_low on arrived.subject_id = still_low.subject_id and arrived.hadm_id = still_low.hadm_id
),

decided as (
    select
        *,
        case
            when time_zero is null then 'no_arrival'
            when transferred then 'transferred'
            when departure < later_end then 'left_early'
            when other_refs is not null then 'two_visits'
            when severe is not true then 'not_severe'
            when list_contains(states, 'missed') then 'missed'
            when list_contains(states, 'unknown') then 'unknown'
            else 'met'
        end as finding,
        concat_ws(
            ', ',
            {% for element in ['lactate', 'repeat_lactate', 'culture', 'antibiotic', 'fluid', 'vasopressor'] %}
                if({{ element }} = finding, '{{ element | replace("_", " ") }}', null){{ ',' if not loop.last }}
            {% endfor %}
        ) as elements,
        finding in ('missed', 'unknown', 'met') as is_graded
    from graded
)

select
    subject_id,
    hadm_id,
    case finding
        when 'met' then 'yes'
        when 'missed' then 'no'
        when 'two_visits' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_arrival' then 'The admission has no emergency stay.'
        when 'transferred' then 'The patient came from another hospital.'
        when 'left_early' then 'The stay ended before the bundle was due.'
        when 'two_visits' then 'The episode has two emergency stays.'
        when 'not_severe' then 'The first hours do not show severe sepsis.'
        when 'missed'
            then
                if(may_pass_sep1, 'Late from arrival, but perhaps not for SEP-1', 'Late, out of order or left out')
                || format(': {}.', elements)
        when 'unknown' then format('The record cannot show: {}.', elements)
        else format(
            'Every element was on time, with a broad-spectrum dose at minute {}.', date_diff('minute', time_zero, broad_at)
        )
    end as reason,
    case
        when finding in ('no_arrival', 'transferred', 'left_early', 'two_visits', 'not_severe') then true
        -- Creatinine, bilirubin, platelets and INR can be abnormal for years.
        when finding in ('met', 'missed') and not plainly_acute then false
        when finding = 'met' then true
        when finding = 'missed' and may_pass_sep1 then false
        -- A summary can excuse a miss, give a volume, or tell of treatment elsewhere.
        else summary_refs is null
    end as settled,
    {{ named_refs(
        arrival="concat_ws(' ', visit_ref, other_refs)",
        severity="if(is_graded, concat_ws(' ', inflamed_ref, dysfunction_ref, still_low_refs), null)",
        antibiotic="concat_ws(' ', dose_ref, broad_ref)",
        element="concat_ws(' ', lactate_refs, culture_ref, if(needs_fluid, concat_ws(' ', fluid_refs, vasopressor_ref), null))",
        context="if(finding in ('no_arrival', 'transferred', 'left_early'), admission_ref, null)",
        absent="if(is_graded, concat_ws(' ',
            if(lactate = 'missed', 'lactate', null),
            if(culture = 'missed' and (culture_at is null or culture_at > early_end), 'blood_culture', null),
            if(antibiotic != 'met', 'antibiotic', null)), null)"
    ) }} as evidence,
    {{ named_refs(
        visit='visit_ref',
        other_visits='other_refs',
        timed='timed_refs',
        doses='dose_refs',
        deciding_doses="if(
            lactate = 'met' and repeat_lactate = 'met' and fluid = 'met' and vasopressor = 'met' and culture_at <= early_end,
            dose_refs, null)"
    ) }} as row_sets,
    time_zero as audit_start,
    early_end as audit_end
from decided
