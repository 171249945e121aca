select first_stay.subject_id, first_stay.hadm_id, list(notes.ref) as refs
from first_stay
inner join {{ ref('stg_radiology') }} as notes
    on first_stay.subject_id = notes.subject_id and first_stay.intime <= notes.charttime
where notes.note_type = 'AR'
group by first_stay.subject_id, first_stay.hadm_id
