select
    episodes.episode,
    labs.ref,
    labs.hemolysis_ref,
    {{ has_itemid(criteria, 'serum', 'labs.itemid') }} as in_serum,
    labs.charttime,
    if(labs.hemolysed, null, labs.result) as result,
    labs.charttime = episodes.k_anchor_time as is_anchor,
    not is_anchor and labs.charttime <= episodes.response_end and not labs.hemolysed and labs.result > 0 as is_repeat
from episodes
inner join {{ ref('lab_results') }} as labs on episodes.subject_id = labs.subject_id
where
    labs.analyte = 'potassium' and episodes.in_admission
    and labs.charttime between episodes.k_anchor_time and episodes.k_anchor_time + interval 1 day
