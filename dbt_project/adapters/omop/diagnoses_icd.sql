select * exclude (visit, kind) from {{ ref('conditions') }}
where kind is distinct from 'emergency'
