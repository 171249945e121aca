select subject_id, hadm_id, stay_id, first_careunit, last_careunit, intime, outtime, place
from {{ ref('unit_stays') }}
where kind = 'icu'
