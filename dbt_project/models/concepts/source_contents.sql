-- Built over all patients at once, since one range of them can lack what the source has.
{{ config(meta={'whole': true}) }}

select
    exists (select 1 from {{ ref('stg_discharge') }})
    or exists (select 1 from {{ ref('stg_radiology') }})
    or exists (select 1 from {{ ref('stg_notes') }}) as has_notes
