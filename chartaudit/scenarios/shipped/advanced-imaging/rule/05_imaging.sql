-- The row that names a report's exam is as good a citation as the report.
with exam_names as (
    select note_id, list(ref) as refs
    from {{ ref('stg_radiology_detail') }}
    where field_name = 'exam_name' and note_id in (select timed.note_id from timed)
    group by note_id
),

placed as (
    select
        timed.*,
        list_append(exam_names.refs, timed.ref) as refs,
        exists(
            select 1 from stays
            where stays.hadm_id = timed.hadm_id and stays.place > 1 and timed.timed_at between stays.intime and stays.outtime
        ) as in_later_stay
    from timed
    left join exam_names on timed.note_id = exam_names.note_id
)

select
    subject_id,
    hadm_id,
    arg_min(ref, (source = 'charted', timed_at, ref)) filter (qualifies and inside and source != 'order') as study_ref,
    count(distinct source) filter (qualifies and inside and source != 'order') as witnesses,
    min(ref) filter (qualifies and near and source != 'order') as borderline_ref,
    min(ref) filter (qualifies and not near and source = 'report') as elsewhere_ref,
    min(ref) filter (qualifies and during and unanswered and not cancelled) as open_order_ref,
    count(*) filter (source = 'report') as reports,
    count(*) filter (source = 'order' and during) as radiology_orders,
    count(*) filter ((near and source != 'order' and kind != 'plain') or (qualifies and by_the_end and unanswered)) as doubts,
    list(ref) filter (qualifies and inside and source != 'order') as study_refs,
    list(refs) filter (source != 'order') as performed_refs,
    list(refs) filter (source = 'order') as order_refs,
    list(refs) filter (near) as in_stay_refs,
    list(refs) filter (not near and in_later_stay) as other_stay_refs,
    list(refs) filter (not near and not in_later_stay) as outside_refs
from placed
group by subject_id, hadm_id
