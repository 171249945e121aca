select episodes.episode
from episodes
inner join {{ ref('stg_icustays') }} as stays on episodes.hadm_id = stays.hadm_id
group by episodes.episode
having
    bool_or(episodes.k_anchor_time between stays.intime and stays.outtime)
    and bool_or(episodes.window_end between stays.intime and stays.outtime)
