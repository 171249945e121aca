-- Each unit with its last hemoglobin. Of two drawn together, the lower counts.
select units.*, hemoglobin.ref as hemoglobin_ref, hemoglobin.charttime as drawn_at, hemoglobin.result
from units
left join hemoglobin on units.unit_ref = hemoglobin.unit_ref and hemoglobin.timed and hemoglobin.recent
qualify row_number() over (
    partition by units.unit_ref order by hemoglobin.charttime desc, hemoglobin.result asc, hemoglobin.ref asc
) = 1
