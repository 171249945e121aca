-- Drugs are matched by the first word of their names. That sorts cases for sampling, and settles none.
with followed as (
    select
        home.*,
        regexp_matches(summaries.drugs, '\d') as has_list,
        not home.is_minor and not contains(summaries.drugs, home.word) as dropped,
        contains(summaries.course, home.word) as discussed,
        coalesce(contains(last_day_drugs.drugs, home.word), false) as still_given
    from home_drugs as home
    left join summaries on home.hadm_id = summaries.hadm_id
    left join last_day_drugs on home.hadm_id = last_day_drugs.hadm_id
)

select
    hadm_id,
    stay_id,
    bool_or(has_list) as has_list,
    min(word) filter (dropped and still_given) as overlooked,
    min(word) filter (dropped and not discussed) as unexplained,
    arg_max(ref, (dropped and still_given, dropped and not discussed, word)) as home_ref
from followed
group by hadm_id, stay_id
