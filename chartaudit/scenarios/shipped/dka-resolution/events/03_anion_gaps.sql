-- The laboratory's own gap often includes potassium, and the limit does not.
select
    results.subject_id,
    list(results.ref order by results.ref) as refs,
    'anion_gap' as kind,
    results.started_at,
    results.started_at as ended_at,
    max(results.result) filter (results.kind = 'sodium') - max(results.result) filter (results.kind = 'chloride')
    - max(results.result) filter (results.kind = 'bicarbonate') as result
from results
where results.kind in ('sodium', 'chloride', 'bicarbonate')
group by results.subject_id, results.specimen_id, results.started_at
having count(distinct results.kind) = 3
