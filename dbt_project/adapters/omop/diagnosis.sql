select * exclude (hadm_id, visit, kind), visit as stay_id from {{ ref('conditions') }}
where kind = 'emergency'
