-- Each admission, with what decides how it counts as a return, and the rows that describe it.
-- allows for missing: seq_num
with diagnosed as (
    select
        codes.hadm_id,
        min(codes.ref) filter (codes.seq_num = 1) as principal_ref,
        bool_or(codes.seq_num = 1 and {{ has_code(criteria, 'planned_care', 'codes') }}) as planned_care,
        bool_or(codes.seq_num = 1 and {{ has_code(criteria, 'acute', 'codes') }}) as acute,
        count(codes.seq_num) > 0 as is_ranked,
        bool_or({{ has_code(criteria, 'planned_care', 'codes') }}) as lists_planned_care,
        bool_or({{ has_code(criteria, 'acute', 'codes') }}) as lists_acute,
        list(codes.ref) filter ({{ has_code(criteria, 'suggests_death', 'codes') }}) as death_code_refs,
        list(codes.ref) as refs
    from {{ ref('stg_diagnoses_icd') }} as codes
    group by codes.hadm_id
),

treated as (
    select
        codes.hadm_id,
        bool_or({{ has_code(criteria, 'transplant', 'codes') }}) as transplant,
        list(codes.ref) as refs
    from {{ ref('stg_procedures_icd') }} as codes
    group by codes.hadm_id
),

served as (
    select hadm_id, arg_min(curr_service, (transfertime, ref)) as first_service, list(ref) as refs
    from {{ ref('stg_services') }}
    group by hadm_id
),

moved as (
    select
        hadm_id,
        list(ref) filter (eventtype in ('admit', 'transfer')) as ward_refs,
        list(ref) as refs,
        bool_or({{ matches(criteria, 'psychiatric_unit', 'careunit') }}) filter (eventtype = 'admit') as in_psychiatry
    from {{ ref('stg_transfers') }}
    group by hadm_id
),

-- A source with no orders shows imaging only where it was done.
scanned as (
    select hadm_id, list(ref order by ref) as refs
    from (
        select events.hadm_id, events.ref
        from {{ ref('stg_procedureevents') }} as events
        inner join {{ ref('stg_d_items') }} as items on events.itemid = items.itemid
        where {{ matches(criteria, 'imaging_procedure', 'items.label') }}
        union all
        select hadm_id, ref from {{ ref('stg_radiology') }}
    )
    where not (select has_orders from {{ ref('source_contents') }})
    group by hadm_id
),

others as (
    select hadm_id, ref, 'drg' as kind from {{ ref('stg_drgcodes') }}
    union all
    select hadm_id, ref, 'icu' as kind from {{ ref('stg_icustays') }}
    union all
    select hadm_id, ref, 'emergency' as kind from {{ ref('stg_edstays') }}
),

listed as (
    select hadm_id, min(ref) filter (kind = 'drg') as drg_ref, min(ref) filter (kind = 'icu') as icu_ref, list(ref) as refs
    from others
    group by hadm_id
)

select
    stay.*,
    diagnosed.principal_ref,
    diagnosed.death_code_refs,
    listed.drg_ref,
    listed.icu_ref,
    served.first_service,
    coalesce(diagnosed.planned_care, false) or coalesce(treated.transplant, false) as always_planned,
    coalesce(diagnosed.acute, false) as acute,
    treated.hadm_id is not null as has_procedure,
    scanned.refs as other_imaging_refs,
    supplied.has_orders,
    supplied.has_labs,
    supplied.has_drgs,
    -- What the source lacks could have shown these.
    not coalesce(diagnosed.is_ranked, supplied.has_ranks) as lacks_principal,
    lacks_principal and coalesce(diagnosed.lists_planned_care, true) as may_be_planned,
    lacks_principal and coalesce(diagnosed.lists_acute, true) as may_be_acute,
    not supplied.has_services and coalesce(moved.in_psychiatry, true) as may_be_psychiatric,
    moved.ward_refs,
    moved.refs as transfer_refs,
    list_concat([stay.ref], moved.refs, served.refs, listed.refs, diagnosed.refs, treated.refs) as stay_refs
from {{ ref('admission_windows') }} as stay
cross join {{ ref('source_contents') }} as supplied
left join scanned on stay.hadm_id = scanned.hadm_id
left join diagnosed on stay.hadm_id = diagnosed.hadm_id
left join treated on stay.hadm_id = treated.hadm_id
left join served on stay.hadm_id = served.hadm_id
left join moved on stay.hadm_id = moved.hadm_id
left join listed on stay.hadm_id = listed.hadm_id
