select subject_id, min(admittime) as window_start, max(greatest(admittime, dischtime, deathtime)) as window_end
from {{ ref('stg_admissions') }}
group by subject_id
having count(*) >= {{ threshold(criteria, 'admissions') }}
