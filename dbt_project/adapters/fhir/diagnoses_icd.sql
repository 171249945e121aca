select * exclude (encounter, kind) from {{ ref('conditions') }}
where kind is distinct from 'emergency'
