{% set sign_period = hours(criteria, 'sign_hours') %}
{% set most_cited = 15 %}
{% set dilutes -%}
    {{ has_itemid(criteria, 'fluid', 'inputs.itemid') }} and inputs.endtime <= paired.drawn_at
    and inputs.starttime >= paired.drawn_at - {{ hours(criteria, 'dilution_hours') }}
{%- endset %}

with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.arrival, stay.admittime, stay.departure, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

inputs as (
    select inputs.*
    from {{ ref('stg_inputevents') }} as inputs
    inner join cases on inputs.subject_id = cases.subject_id and inputs.hadm_id = cases.hadm_id
    where
        inputs.amount > 0 and (
            {% for name in ['timed_unit', 'operative_intake', 'fluid', 'vasopressor'] %}
                {{ 'or' if not loop.first }} {{ has_itemid(criteria, name, 'inputs.itemid') }}
            {% endfor %}
        )
),

-- A change of rate splits one bag over several rows.
units as (
    select
        subject_id,
        hadm_id,
        arg_min(ref, (starttime, ref)) as unit_ref,
        min(starttime) as started_at,
        bool_and({{ has_itemid(criteria, 'timed_unit') }}) as timed
    from inputs
    where {{ has_itemid(criteria, 'timed_unit') }} or {{ has_itemid(criteria, 'untimed_total') }}
    group by subject_id, hadm_id, itemid, coalesce(cast(linkorderid as varchar), ref)
),

surgery as (
    select
        units.unit_ref,
        min(billed.ref) filter ({{ has_code(criteria, 'cardiac_surgery', 'billed') }}) as cardiac_ref,
        min(billed.ref) filter ({{ has_code(criteria, 'orthopedic_surgery', 'billed') }}) as orthopedic_ref
    from units
    inner join {{ ref('stg_procedures_icd') }} as billed
        on units.hadm_id = billed.hadm_id and units.started_at >= billed.chartdate
    group by units.unit_ref
),

diagnoses as (
    select
        admission.subject_id,
        admission.hadm_id,
        min(codes.ref) filter (
            {{ has_code(criteria, 'cardiovascular', 'codes') }}
            or (codes.hadm_id != admission.hadm_id and {{ has_code(criteria, 'stroke', 'codes') }})
        ) as cardiovascular_ref,
        min(codes.ref) filter (
            codes.hadm_id = admission.hadm_id and {{ has_code(criteria, 'billed_reason', 'codes') }}
        ) as billed_ref,
        bool_or(codes.hadm_id = admission.hadm_id and {{ has_code(criteria, 'arguable_reason', 'codes') }}) as arguable
    from admission
    inner join {{ ref('admission_windows') }} as stay
        on admission.subject_id = stay.subject_id and admission.admittime >= stay.admittime
    inner join {{ ref('stg_diagnoses_icd') }} as codes on stay.hadm_id = codes.hadm_id
    group by admission.subject_id, admission.hadm_id
),

hemoglobin as (
    select
        units.unit_ref,
        units.timed,
        labs.ref,
        labs.charttime,
        labs.result,
        labs.charttime >= units.started_at - {{ hours(criteria, 'hemoglobin_hours') }} as recent
    from units
    inner join {{ ref('lab_results') }} as labs on units.subject_id = labs.subject_id and units.started_at >= labs.charttime
    where
        labs.analyte = 'hemoglobin' and labs.result > 0
        and labs.charttime >= units.started_at - {{ hours(criteria, 'hemoglobin_hours') }} - {{ hours(criteria, 'trend_hours') }}
),

paired as (
    select units.*, hemoglobin.ref as hemoglobin_ref, hemoglobin.charttime as drawn_at, hemoglobin.result
    from units
    left join hemoglobin on units.unit_ref = hemoglobin.unit_ref and hemoglobin.timed and hemoglobin.recent
    qualify row_number() over (
        partition by units.unit_ref order by hemoglobin.charttime desc, hemoglobin.result asc, hemoglobin.ref asc
    ) = 1
),

infusions as (
    select
        paired.unit_ref,
        max(inputs.starttime) filter ({{ has_itemid(criteria, 'operative_intake', 'inputs.itemid') }}) as operated_by,
        list(inputs.ref order by inputs.ref) filter (
            {{ has_itemid(criteria, 'vasopressor', 'inputs.itemid') }} and inputs.endtime >= paired.started_at - {{ sign_period }}
        ) as vasopressors,
        list(inputs.ref order by inputs.ref) filter ({{ dilutes }}) as fluid_refs,
        sum(inputs.amount) filter ({{ dilutes }}) as fluid_ml
    from paired
    inner join inputs on paired.hadm_id = inputs.hadm_id and paired.started_at >= inputs.starttime
    group by paired.unit_ref
),

trend as (
    select
        paired.unit_ref,
        string_agg(hb.ref, ' ' order by hb.ref) filter (hb.charttime = paired.drawn_at) as paired_refs,
        string_agg(hb.ref, ' ' order by hb.ref) filter (hb.recent) as recent_refs,
        list(hb.ref order by hb.ref) filter (
            hb.charttime >= greatest(paired.drawn_at - {{ hours(criteria, 'trend_hours') }}, infusions.operated_by)
            and hb.charttime < paired.drawn_at and hb.result >= paired.result + {{ threshold(criteria, 'fall') }}
        ) as fell_from,
        min(hb.result) filter (
            hb.charttime between paired.drawn_at - {{ hours(criteria, 'trend_hours') }}
            and paired.drawn_at - {{ hours(criteria, 'dilution_hours') }}
        ) as undiluted
    from paired
    inner join hemoglobin as hb on paired.unit_ref = hb.unit_ref
    left join infusions on paired.unit_ref = infusions.unit_ref
    group by paired.unit_ref
),

readings as (
    select
        units.unit_ref,
        vitals.ref,
        vitals.vital,
        vitals.charttime,
        (vitals.vital = 'systolic' and vitals.result < {{ threshold(criteria, 'low_systolic') }})
        or (vitals.vital = 'mean_pressure' and vitals.result < {{ threshold(criteria, 'low_mean') }}) as low
    from units
    inner join {{ ref('vital_signs') }} as vitals
        on
            units.subject_id = vitals.subject_id
            and vitals.charttime between units.started_at - {{ sign_period }} and units.started_at
    where units.timed and vitals.vital in ('systolic', 'diastolic', 'mean_pressure', 'heart_rate')
),

pressures as (
    select
        unit_ref,
        string_agg(distinct ref, ' ' order by ref) as vital_refs,
        bool_or(vital != 'heart_rate') as watched,
        count(distinct charttime) filter (low) >= {{ threshold(criteria, 'low_times') }} as unstable,
        concat_ws(' ', arg_min(ref, (charttime, ref)) filter (low), arg_max(ref, (charttime, ref)) filter (low)) as low_refs
    from readings
    group by unit_ref
),

drains as (
    select units.unit_ref, sum(outputs.value) as ml, list(outputs.ref order by outputs.value desc, outputs.ref asc) as refs
    from units
    inner join {{ ref('stg_outputevents') }} as outputs
        on units.hadm_id = outputs.hadm_id and outputs.charttime between units.started_at - {{ sign_period }} and units.started_at
    where {{ has_itemid(criteria, 'chest_drain', 'outputs.itemid') }}
    group by units.unit_ref
),

facts as (
    select
        paired.*,
        trend.* exclude (unit_ref),
        pressures.* exclude (unit_ref),
        infusions.vasopressors,
        infusions.fluid_refs,
        drains.refs as drain_refs,
        diagnoses.billed_ref,
        diagnoses.arguable,
        coalesce(surgery.cardiac_ref, surgery.orthopedic_ref, diagnoses.cardiovascular_ref) as limit_ref,
        case
            when surgery.cardiac_ref is not null then {{ threshold(criteria, 'cardiac_limit') }}
            when coalesce(surgery.orthopedic_ref, diagnoses.cardiovascular_ref) is not null
                then {{ threshold(criteria, 'raised_limit') }}
            else {{ threshold(criteria, 'general_limit') }}
        end as hemoglobin_limit,
        surgery.cardiac_ref is not null and drains.ml >= {{ threshold(criteria, 'drain_ml') }} as draining,
        -- Amounts are rates times minutes, so a litre can be charted as 999.99998.
        round(infusions.fluid_ml) >= {{ threshold(criteria, 'dilution_ml') }} as flooded,
        admission.summary_refs is null
        and (select count(stay.summary_refs) from {{ ref('admission_windows') }} as stay) > 0 as summary_missing,
        admission.summary_refs is null and diagnoses.billed_ref is not null as unconfirmed
    from paired
    inner join admission on paired.subject_id = admission.subject_id and paired.hadm_id = admission.hadm_id
    left join diagnoses on paired.subject_id = diagnoses.subject_id and paired.hadm_id = diagnoses.hadm_id
    left join surgery on paired.unit_ref = surgery.unit_ref
    left join trend on paired.unit_ref = trend.unit_ref
    left join infusions on paired.unit_ref = infusions.unit_ref
    left join pressures on paired.unit_ref = pressures.unit_ref
    left join drains on paired.unit_ref = drains.unit_ref
),

judged as (
    select
        *,
        coalesce(flooded, false) and not coalesce(undiluted < hemoglobin_limit, false) as diluted,
        case
            when not timed then 'untimed'
            when result is null then 'no_hemoglobin'
            when result < hemoglobin_limit and not diluted then 'low'
            when vasopressors is not null then 'vasopressor'
            when unstable then 'unstable'
            when draining then 'draining'
            when fell_from is not null and not diluted then 'fell'
            when result < hemoglobin_limit or fell_from is not null then 'diluted'
            when watched is not true then 'unwatched'
            when summary_missing then 'no_summary'
            when unconfirmed then 'unconfirmed'
            else 'unjustified'
        end as finding
    from facts
),

-- The first unit in this order decides the admission.
ranked as (
    select
        *,
        row_number() over (
            partition by subject_id, hadm_id
            order by
                list_position(
                    ['unjustified', 'untimed', 'no_hemoglobin', 'unwatched', 'no_summary', 'unconfirmed', 'diluted'], finding
                ) nulls last,
                started_at, unit_ref
        ) as place,
        case finding
            when 'vasopressor' then vasopressors[1]
            when 'unstable' then low_refs
            when 'draining' then array_to_string(drain_refs[:3], ' ')
            when 'fell' then fell_from[1]
        end as reason_refs,
        list_concat(vasopressors, drain_refs, fell_from) as sign_refs
    from judged
),

totals as (
    select
        subject_id,
        hadm_id,
        count(*) as unit_count,
        count(*) filter (finding = 'low') as low_count,
        {% for column in ['unit_ref', 'hemoglobin_ref', 'limit_ref', 'reason_refs'] %}
            string_agg(distinct {{ column }}, ' ' order by {{ column }}) filter (place <= {{ most_cited }}) as cited_{{ column }},
        {% endfor %}
        string_agg(distinct paired_refs, ' ' order by paired_refs) as all_paired,
        string_agg(distinct recent_refs, ' ' order by recent_refs) as all_recent,
        string_agg(distinct vital_refs, ' ' order by vital_refs) as all_vitals,
        string_agg(unit_ref, ' ' order by unit_ref) filter (result >= hemoglobin_limit) as above_limit,
        array_to_string(list_sort(list_distinct(flatten(list(sign_refs)))), ' ') as all_signs
    from ranked
    group by subject_id, hadm_id
),

reported as (
    select distinct admission.subject_id, admission.hadm_id
    from admission
    inner join {{ ref('imaging_reports') }} as reports
        on admission.subject_id = reports.subject_id and reports.charttime between admission.arrival and admission.departure
),

decided as (
    select
        admission.*,
        totals.* exclude (subject_id, hadm_id),
        ranked.* exclude (subject_id, hadm_id, finding),
        coalesce(ranked.finding, 'no_units') as finding,
        admission.summary_refs is not null or reported.hadm_id is not null as has_note,
        format(
            'The unit of {} followed a hemoglobin of {:.1f}, against a limit of {:.1f}',
            strftime(ranked.started_at, '%Y-%m-%d %H:%M'), ranked.result, ranked.hemoglobin_limit
        ) as unit_text
    from admission
    left join totals on admission.subject_id = totals.subject_id and admission.hadm_id = totals.hadm_id
    left join ranked on admission.subject_id = ranked.subject_id and admission.hadm_id = ranked.hadm_id and ranked.place = 1
    left join reported on admission.subject_id = reported.subject_id and admission.hadm_id = reported.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding in ('low', 'vasopressor', 'unstable', 'draining', 'fell') then 'yes'
        when finding = 'unjustified' then 'no'
        when finding = 'diluted' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_units' then 'No red cells are charted.'
        when 'untimed' then 'An operating-room or recovery-room total of red cells has no time of administration.'
        when 'no_hemoglobin' then format('The unit of {} has no recent hemoglobin.', strftime(started_at, '%Y-%m-%d %H:%M'))
        when 'unjustified' then unit_text || ', and the tables show no reason.'
        when 'unwatched' then unit_text || ', and no blood pressure is charted before it.'
        when 'no_summary' then unit_text || ', and there is no summary to explain it.'
        when 'unconfirmed' then unit_text || ', and a billed reason cannot be confirmed.'
        when 'diluted' then unit_text || ', drawn after a large volume of fluid.'
        else format('Units under their limit: {}. Units with bleeding or instability: {}.', low_count, unit_count - low_count)
    end as reason,
    case
        -- Auditors may differ on whether an injured liver or demand ischemia is a billed bleed or coronary syndrome.
        when finding = 'unjustified' then not has_note and arguable is not true
        when finding in ('unwatched', 'no_summary', 'unconfirmed', 'diluted') then not has_note
        else true
    end as settled,
    {{ named_refs(
        transfusion='cited_unit_ref',
        pre_transfusion='cited_hemoglobin_ref',
        limit='cited_limit_ref',
        reason='cited_reason_refs',
        context="case finding when 'unconfirmed' then billed_ref
            when 'diluted' then array_to_string(fluid_refs[:10], ' ') end",
        absent="case finding when 'no_units' then 'red_cells' when 'no_hemoglobin' then 'hemoglobin' end"
    ) }} as evidence,
    {{ named_refs(
        paired='all_paired', before_unit='all_recent', above_limit='above_limit', vitals='all_vitals', signs='all_signs',
        summary='summary_refs'
    ) }} as row_sets,
    if(finding = 'no_hemoglobin', started_at - {{ hours(criteria, 'hemoglobin_hours') }}, arrival) as audit_start,
    if(finding = 'no_hemoglobin', started_at, departure) as audit_end
from decided
