-- Each reading that is not a laboratory's, with the table in which a chart keeps it.
with readings as (
    select *, {{ clock('charttime') }} as taken from {{ ref('readings') }}
    where not is_lab
)

select
    readings.* exclude (hadm_id, visit, reading_id, specimen_id, fluid, low, high, flag, comments, is_lab, home, left_out),
    {{ stay('hadm_id') }} as hadm_id,
    {{ stay('stay_id') }} as stay_id,
    {{ stay('kind') }} as stay_kind,
    columns.vital,
    case
        when {{ stay('kind') }} = 'icu' then coalesce(readings.home, 'chartevents')
        when {{ stay('kind') }} = 'emergency' and columns.vital is not null
            then
                case
                    when columns.vital in ('acuity', 'chiefcomplaint') then 'triage'
                    when readings.at_triage and columns.vital != 'rhythm' then 'triage'
                    else 'vitalsign'
                end
        else 'omr'
    end as home,
    coalesce(
        readings.left_out,
        if(
            stay_kind = 'emergency' and columns.vital not in ('rhythm', 'pain', 'chiefcomplaint', 'acuity')
            and {{ result_number() }} is null,
            'as unreadable', null
        )
    ) as left_out
from readings
{{ join_stay(ref('unit_stays'), 'readings.subject_id', 'readings.visit', 'readings.taken') }}
left join {{ ref('vital_codes') }} as columns on readings.code_system = columns.code_system and readings.code = columns.code
