-- The isolates of the blood culture that is graded. A doubtful one is a possible contaminant.
with blood as (
    select
        *,
        (organism != org_name or {{ matches(criteria, 'commensal', 'organism') }})
        and not exists (
            select 1 from growth as other
            where
                other.in_blood and other.subject_id = growth.subject_id and other.hadm_id = growth.hadm_id
                and other.organism = growth.organism and other.micro_specimen_id != growth.micro_specimen_id
                and other.drawn_at >= growth.drawn_at - {{ hours(criteria, 'second_set_hours') }}
                and other.drawn_at <= growth.drawn_at + {{ hours(criteria, 'second_set_hours') }}
        ) as doubtful
    from growth
    where in_blood
)

-- The profile is what the criteria's patterns read: the stain, the organism and its panel.
select
    *,
    concat(
        case
            when {{ matches(criteria, 'gram_negative', 'org_name') }} then 'negative'
            when {{ matches(criteria, 'gram_positive', 'org_name') }} then 'positive'
        end,
        ' ', org_name, ';', panel, ';>'
    ) as profile
from blood
where panel is not null
qualify rank() over (partition by subject_id, hadm_id order by doubtful, drawn_at, micro_specimen_id) = 1
