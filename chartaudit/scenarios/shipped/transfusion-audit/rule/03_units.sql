-- A change of rate splits one bag over several rows.
select
    subject_id,
    hadm_id,
    arg_min(ref, (starttime, ref)) as unit_ref,
    min(starttime) as started_at,
    bool_and({{ has_itemid(criteria, 'timed_unit') }}) as timed
from inputs
where {{ has_itemid(criteria, 'timed_unit') }} or {{ has_itemid(criteria, 'untimed_total') }}
group by subject_id, hadm_id, itemid, coalesce(cast(linkorderid as varchar), ref)
