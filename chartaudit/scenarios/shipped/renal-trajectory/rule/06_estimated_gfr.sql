-- The CKD-EPI 2021 equation, and the KDIGO categories numbered from the best.
select
    points.*,
    patients.gender = 'F' as female,
    points.result / if(female, {{ threshold(criteria, 'knot_female') }}, {{ threshold(criteria, 'knot_male') }}) as ratio,
    if(female, {{ threshold(criteria, 'low_power_female') }}, {{ threshold(criteria, 'low_power_male') }}) as low_power,
    round(
        {{ threshold(criteria, 'scale') }} * pow(ratio, if(ratio < 1, low_power, {{ threshold(criteria, 'high_power') }}))
        * pow({{ threshold(criteria, 'age_factor') }}, patients.anchor_age + year(points.charttime) - patients.anchor_year)
        * if(female, {{ threshold(criteria, 'female_factor') }}, 1)
    ) as egfr,
    case
        when egfr >= {{ threshold(criteria, 'g1') }} then 1
        when egfr >= {{ threshold(criteria, 'g2') }} then 2
        when egfr >= {{ threshold(criteria, 'g3a') }} then 3
        when egfr >= {{ threshold(criteria, 'g3b') }} then 4
        when egfr >= {{ threshold(criteria, 'g4') }} then 5
        else 6
    end as category
from points
inner join {{ ref('stg_patients') }} as patients on points.subject_id = patients.subject_id
