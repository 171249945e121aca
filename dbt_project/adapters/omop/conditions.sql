with own as (
    select
        *,
        -- Where billed codes are ICD's, a type of record that never has one is charting, such as a heart rhythm.
        bool_or(icd_system is not null) over () and not bool_or(icd_system is not null) over (partition by type_id) as is_charted,
        status_id in ('32902', '32903') or type_id in ('44786627', '38000183', '38000184', '38000199', '38000200') as is_principal
    from {{ ref('coded_events') }}
    where is_diagnosis
),

judged as (
    select
        *,
        case
            when is_charted then 'since it was charted, and is no billed diagnosis'
            when status_id in ('32891', '32899') then 'since it was not confirmed'
            when code is null then 'since it has no code'
            when kind = 'other' or visit_occurrence_id is null then 'since it is of no admission'
        end as left_out
    from own
)

select
    person_id as subject_id,
    hadm_id,
    visit_occurrence_id as visit,
    kind,
    if(bool_or(is_principal), 1, null) as seq_num,
    code_system,
    code,
    min(label) as label,
    left_out,
    min(place) as place
from judged
-- One billed code can map to several standard concepts, and is then several rows.
group by subject_id, hadm_id, visit, kind, code_system, code, left_out, if(left_out is null, null, judged.place)
