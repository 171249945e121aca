with coded as (
    select
        codes.hadm_id,
        min(codes.icd_version || ':' || left(codes.icd_code, 3)) filter (codes.seq_num = 1) as category,
        bool_or({{ has_code(criteria, 'driver', 'codes') }}) as driver
    from {{ ref('stg_diagnoses_icd') }} as codes
    group by codes.hadm_id
),

stays as (
    select
        cases.subject_id,
        cases.window_start,
        cases.window_end,
        stay.ref,
        stay.admittime,
        stay.summary_refs,
        (
            select list(notes.ref) from {{ ref('admission_notes') }} as notes
            where notes.source = 'notes' and notes.hadm_id = stay.hadm_id
        ) as note_refs,
        coded.driver,
        stay.summary_refs is not null or not {{ matches(criteria, 'short_stay', 'stay.admission_type') }} as needs_summary,
        coded.category is not null
        and stay.admittime <= lag(stay.admittime) over (
            partition by cases.subject_id, cases.window_start, cases.window_end, coded.category order by stay.admittime, stay.ref
        ) + {{ days(criteria, 'theme_days') }} as recurs
    from {{ ref('cases') }} as cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and stay.admittime between cases.window_start and cases.window_end
    left join coded on stay.hadm_id = coded.hadm_id
),

decided as (
    select
        subject_id,
        window_start,
        window_end,
        count(ref) as admissions,
        count(summary_refs) as summaries,
        count(ref) filter (needs_summary) as expected,
        coalesce(bool_or(recurs), false) as has_theme,
        coalesce(bool_or(driver), false) as has_driver,
        -- An answer's citations are limited, and a few patients have hundreds of admissions.
        list_slice(list(ref order by admittime, ref), 1, 50) as admission_refs,
        list(summary_refs) as summary_refs,
        list(note_refs) as note_refs,
        admissions < {{ threshold(criteria, 'admissions') }} or summaries < {{ threshold(criteria, 'summaries') }} as too_few,
        case
            when too_few then 'lack_of_data'
            when has_theme and has_driver then 'yes'
            when summaries * 100 >= expected * {{ threshold(criteria, 'covered_percent') }} then 'no'
            else 'lack_of_data'
        end as verdict
    from stays
    group by subject_id, window_start, window_end
)

select
    subject_id,
    window_start,
    window_end,
    verdict,
    format(
        'Of {} admissions, {} have a summary; the codes show {} theme and {} driver.',
        admissions, summaries, if(has_theme, 'a', 'no'), if(has_driver, 'a', 'no')
    ) as reason,
    too_few as first_gate,
    too_few as settled,
    {
        'admission': admission_refs, 'absent': if(verdict = 'lack_of_data' and summaries < admissions, 'summary', null)
    } as evidence,
    { 'summaries': summary_refs, 'other_notes': note_refs } as row_sets,
    { 'enough': not too_few, 'few_summaries': too_few and admissions >= {{ threshold(criteria, 'admissions') }} } as facts,
    window_start as audit_start,
    window_end as audit_end
from decided
