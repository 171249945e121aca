select * exclude (hadm_id, encounter, kind), encounter as stay_id from {{ ref('conditions') }}
where kind = 'emergency'
