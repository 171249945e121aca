-- Built over all patients at once, since one range of them can lack what the source has.
{{ config(meta={'whole': true}) }}

select
    exists (select 1 from {{ ref('stg_discharge') }})
    or exists (select 1 from {{ ref('stg_radiology') }})
    or exists (select 1 from {{ ref('stg_notes') }}) as has_notes,
    exists(select 1 from {{ ref('stg_poe') }}) as has_orders,
    exists(select 1 from {{ ref('stg_labevents') }}) as has_labs,
    exists(select 1 from {{ ref('stg_drgcodes') }}) as has_drgs,
    exists(select 1 from {{ ref('stg_services') }}) as has_services,
    exists(
        select 1 from {{ ref('stg_diagnoses_icd') }}
        where seq_num = 1
    ) as has_ranks
