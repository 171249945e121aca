-- One row an episode: the anchor, and the repeats after it.
select
    episode,
    max(result) filter (is_anchor) as anchor,
    min(result) filter (is_anchor) as rival_anchor,
    min(result) filter (is_repeat) as lowest,
    arg_min(result, (charttime, result)) filter (is_repeat) as first_repeat,
    min(charttime) filter (is_repeat) as repeated_at,
    min(charttime) filter (is_repeat and result < {{ threshold(criteria, 'mild') }}) as normal_at,
    list(ref) filter (is_anchor) as anchor_refs,
    bool_and(in_serum) filter (is_anchor and result is not null) as serum_anchor,
    min(hemolysis_ref) filter (is_anchor) as hemolysis_ref,
    list(ref) filter (is_repeat) as repeat_refs,
    list(ref) filter (not is_anchor) as same_day_refs
from potassium
group by episode
