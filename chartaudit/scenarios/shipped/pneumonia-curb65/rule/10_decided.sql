-- The placement is judged at each end of the score's range.
select
    *,
    {% for name, score in [
        ('at_lowest', 'lowest'), ('at_highest', 'highest'), ('at_floor', 'known'), ('at_ceiling', 'known + missing + 1')
    ] %}
        case
            when place = 'a ward' then if({{ score }} >= {{ threshold(criteria, 'too_high_for_ward') }}, 'no', 'yes')
            when place = 'step-down' or need_ref is not null then 'yes'
            when {{ score }} >= {{ threshold(criteria, 'fits_icu') }} then 'yes'
            when {{ score }} = {{ threshold(criteria, 'doubtful_in_icu') }} or quickened then 'ambiguous'
            else 'no'
        end as {{ name }},
    {% endfor %}
    pneumonia_ref is not null and place != 'step-down' and need_ref is null as score_counts,
    known - if(points[1], 1, 0) as but_for_urea,
    missing - if(urea is null, 1, 0) as others_missing,
    -- Where there are notes to read, they may show the pneumonia, so the case is stratified by its score.
    pneumonia_ref is null and summary_refs is null as unshown,
    case
        when unshown or place is null then 'lack_of_data'
        when at_lowest = at_highest then at_lowest
        when missing = 0 and confused and lucid then 'ambiguous'
        else 'lack_of_data'
    end as verdict
from scored
