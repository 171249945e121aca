-- Episodes with an insulin bolus that had neither dextrose nor a high glucose before it.
with unpaired as (
    select dose.episode, dose.subject_id, dose.ref, dose.started_at
    from treatments as dose
    inner join course on dose.episode = course.episode
    left join {{ ref('stg_emar_detail') }} as detail on dose.emar_id = detail.emar_id
    where
        dose.given and dose.in_window and dose.kind = 'insulin_bolus' and not dose.paired
        and dose.started_at < coalesce(course.normal_at, 'infinity')
    group by dose.episode, dose.subject_id, dose.ref, dose.started_at, dose.amount
    having coalesce(dose.amount, sum(try_cast(detail.dose_given as double))) >= {{ threshold(criteria, 'bolus_units') }}
),

glucose as (
    select subject_id, ref, charttime, result from {{ ref('lab_results') }}
    where analyte = 'glucose' and result > 0
    union all
    select subject_id, ref, charttime, valuenum as result from {{ ref('stg_chartevents') }}
    where {{ has_itemid(criteria, 'fingerstick') }} and valuenum > 0
),

last_glucose as (
    select unpaired.episode, unpaired.started_at, glucose.ref, glucose.charttime, glucose.result
    from unpaired
    left join glucose
        on
            unpaired.subject_id = glucose.subject_id
            and glucose.charttime between unpaired.started_at - {{ hours(criteria, 'glucose_hours') }} and unpaired.started_at
    qualify row_number() over (
        partition by unpaired.episode, unpaired.ref order by glucose.charttime desc, glucose.result desc, glucose.ref asc
    ) = 1
)

select
    episode,
    min(ref) as glucose_ref,
    list([
        started_at - {{ hours(criteria, 'pairing_hours') }}, started_at + {{ hours(criteria, 'pairing_hours') }}
    ]) as around_insulin,
    list([coalesce(charttime, started_at - {{ hours(criteria, 'glucose_hours') }}), started_at]) as since_glucose
from last_glucose
where coalesce(result, 0) < {{ threshold(criteria, 'hyperglycemia') }}
group by episode
