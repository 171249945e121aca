-- A row for each set of vital signs. Two readings of one sign at one time make two sets.
with numbered as (
    select
        *,
        if(home = 'triage', null, taken) as moment,
        row_number() over (partition by stay_id, home, moment, vital order by taken, place) as repeat,
        {{ result_number() }} as number
    from {{ ref('bedside') }}
    where home in ('triage', 'vitalsign') and left_out is null
)

select
    subject_id,
    stay_id,
    if(repeat > 1, 'vitalsign', home) as home,
    min(charttime) as charttime,
    {% for vital in ('temperature', 'heartrate', 'resprate', 'o2sat', 'sbp', 'dbp', 'acuity') %}
        min(number) filter (vital = '{{ vital }}') as {{ vital }},
    {% endfor %}
    {% for vital in ('rhythm', 'pain', 'chiefcomplaint') %}
        min(value) filter (vital = '{{ vital }}') as {{ vital }},
    {% endfor %}
    min(place) as place
from numbered
group by subject_id, stay_id, numbered.home, moment, repeat
