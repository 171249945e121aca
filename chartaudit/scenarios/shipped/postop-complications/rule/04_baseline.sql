select id, ref, charttime, result, result - week_low >= {{ threshold(criteria, 'rise') }} as unsteady
from creatinine
where preoperative
qualify row_number() over (partition by id order by charttime desc, result asc, ref asc) = 1
