-- What the series is made of: each admission's baseline, and every outpatient result.
select
    stays.subject_id,
    true as is_baseline,
    measured.lowest_ref as ref,
    measured.lowest_at as charttime,
    measured.lowest as result,
    stays.wasting_ref
from measured_admissions as measured
inner join stays on measured.hadm_id = stays.hadm_id
where
    not stays.died and stays.dialysis_ref is null
    and not (
        measured.latest_first[1] = measured.lowest
        and measured.latest_first[2] - measured.lowest >= {{ threshold(criteria, 'still_falling') }}
    )
union all
select subject_id, false as is_baseline, ref, charttime, result, null as wasting_ref
from creatinine_draws
where hadm_id is null
