select
    paired.unit_ref,
    list(hb.ref) filter (hb.charttime = paired.drawn_at) as paired_refs,
    list(hb.ref) filter (hb.recent) as recent_refs,
    list(hb.ref order by hb.ref) filter (
        hb.charttime >= greatest(paired.drawn_at - {{ hours(criteria, 'trend_hours') }}, infusions.operated_by)
        and hb.charttime < paired.drawn_at and hb.result >= paired.result + {{ threshold(criteria, 'fall') }}
    ) as fell_from,
    min(hb.result) filter (
        hb.charttime between paired.drawn_at - {{ hours(criteria, 'trend_hours') }}
        and paired.drawn_at - {{ hours(criteria, 'dilution_hours') }}
    ) as undiluted
from last_hemoglobin as paired
inner join hemoglobin as hb on paired.unit_ref = hb.unit_ref
left join infusions on paired.unit_ref = infusions.unit_ref
group by paired.unit_ref
