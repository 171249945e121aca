"""The tables that say more about a dose, made from emar where an adapter has no model of them."""

from chartaudit.chart.own_ids import STAND_INS, stand_in_sql
from chartaudit.sources.adapters.unmapped import DOSE_COLUMNS

_SAME_ORDER = stand_in_sql("concat_ws(chr(31), hadm_id, medication, route)", STAND_INS)
ORDER_OF_DOSE = f"coalesce(pharmacy_id, case when route is not null then {_SAME_ORDER} end)"
"""Rules take a dose's route from the row of pharmacy that it names."""
FROM_DOSES = {
    "emar_detail": f"""select subject_id, emar_id, emar_seq, pharmacy_id, '1.1' as parent_field_ordinal,
            place, {", ".join(DOSE_COLUMNS)}
        from {{emar}} where coalesce({", ".join(DOSE_COLUMNS)}) is not null""",
    "pharmacy": """select pharmacy_id, min(subject_id) as subject_id, min(hadm_id) as hadm_id,
            min(charttime) as starttime, max(charttime) as stoptime, min(medication) as medication,
            case when min(route) = max(route) then min(route) end as route, min(place) as place,
            'No order: a summary of charted doses' as proc_type
        from {emar} where route is not null and hadm_id is not null group by pharmacy_id""",
}
