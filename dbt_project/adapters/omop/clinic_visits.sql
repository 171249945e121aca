select person_id as subject_id, started as day, type, place from {{ ref('visits') }}
where kind = 'other'
