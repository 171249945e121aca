with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.arrival, stay.departure, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

growth as (
    select
        admission.subject_id,
        admission.hadm_id,
        results.micro_specimen_id,
        results.org_name,
        results.isolate_num,
        case
            {%- for kind in ['skin_staph', 'viridans', 'diphtheroid'] %}
                when {{ matches(criteria, kind, 'results.org_name') }} then '{{ kind }}'
            {%- endfor %}
            else results.org_name
        end as organism,
        {{ matches(criteria, 'blood_culture', 'cultures.specimen') }} as in_blood,
        cultures.drawn_at,
        cultures.date_only,
        max(results.storetime) filter (results.interpretation is not null) as reported_at,
        string_agg(results.ab_name || '=' || results.interpretation, ';' order by results.ab_name) as panel,
        string_agg(results.ref, ' ' order by results.ref) filter (results.interpretation is not null) as panel_refs,
        min(results.ref) as ref
    from admission
    inner join {{ ref('cultures') }} as cultures on admission.subject_id = cultures.subject_id
    inner join {{ ref('stg_microbiologyevents') }} as results
        on cultures.subject_id = results.subject_id and cultures.micro_specimen_id = results.micro_specimen_id
    where
        cultures.grew and results.org_name is not null
        and not {{ matches(criteria, 'screen', 'cultures.specimen') }}
        and (
            cultures.hadm_id = admission.hadm_id
            or cultures.drawn_at between if(cultures.date_only, date_trunc('day', admission.arrival), admission.arrival)
            and admission.departure
        )
    group by all
),

blood as (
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
),

-- The profile is what the seed's patterns read: the stain, the organism and its panel.
isolates as (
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
),

graded_set as (
    select
        subject_id,
        hadm_id,
        bool_or(doubtful) as doubtful,
        bool_or(date_only) as date_only,
        bool_or(starts_with(profile, ' ')) as stain_unknown,
        min(drawn_at) as drawn_at,
        max(reported_at) as reported_at,
        list(organism) as organisms,
        rtrim(string_agg(distinct lower(org_name), ' and ' order by lower(org_name)), '.') as grown,
        array_to_string(string_split(string_agg(panel_refs, ' ' order by panel_refs), ' ')[:40], ' ') as culture_refs
    from isolates
    group by subject_id, hadm_id
),

timed as (
    select
        admission.*,
        graded_set.* exclude (subject_id, hadm_id),
        drawn_at - {{ hours(criteria, 'empiric_hours') }} as empiric_start,
        least(drawn_at + {{ hours(criteria, 'empiric_hours') }}, departure) as empiric_end,
        reported_at + {{ hours(criteria, 'deadline_hours') }} as deadline,
        reported_at + {{ hours(criteria, 'last_hours') }} as period_end,
        departure - {{ hours(criteria, 'running_hours') }} as last_day
    from admission
    inner join graded_set on admission.subject_id = graded_set.subject_id and admission.hadm_id = graded_set.hadm_id
),

other_growth as (
    select
        timed.subject_id,
        timed.hadm_id,
        string_agg(growth.panel_refs, ' ' order by growth.panel_refs) filter (growth.in_blood) as panel_refs,
        bool_or(not list_contains(timed.organisms, growth.organism) and growth.drawn_at <= timed.period_end) as second_organism,
        bool_or(
            not list_contains(timed.organisms, growth.organism) and growth.in_blood
            and growth.drawn_at between timed.empiric_start and timed.empiric_end
        ) as mixed
    from timed
    inner join growth on timed.subject_id = growth.subject_id and timed.hadm_id = growth.hadm_id
    group by timed.subject_id, timed.hadm_id
),

drugs as (
    select
        timed.subject_id,
        timed.hadm_id,
        records.agent,
        arg_min(records.ref, (records.started_at, records.ref)) filter (
            records.shown_by = 'given' and records.started_at <= timed.empiric_end
        ) as empiric_ref,
        bool_or(records.shown_by != 'withheld' and records.started_at <= timed.empiric_end) as maybe_empiric,
        bool_or(records.shown_by != 'withheld' and records.started_at <= timed.period_end) as maybe_used,
        bool_or(records.shown_by = 'dispensed' and records.started_at <= timed.empiric_end) as dispensed,
        max(records.started_at) filter (records.shown_by = 'given' and records.started_at <= timed.period_end) as last_dose,
        arg_max(records.ref, (records.started_at, records.ref)) filter (
            records.shown_by = 'given' and records.started_at <= timed.period_end
        ) as last_ref,
        max(records.ended_at) filter (records.shown_by = 'ordered' and records.started_at <= timed.period_end) as ordered_until,
        string_agg(records.ref, ' ' order by records.ref) filter (
            records.shown_by not in ('ordered', 'dispensed') and records.started_at > timed.empiric_end
        ) as later_refs
    from timed
    inner join {{ ref('antibiotic_records') }} as records on timed.subject_id = records.subject_id
    where records.ended_at >= greatest(timed.empiric_start, timed.arrival) and records.started_at <= timed.departure
    group by timed.subject_id, timed.hadm_id, records.agent
),

pairs as (
    select
        isolates.subject_id,
        isolates.hadm_id,
        isolates.ref as isolate,
        drugs.* exclude (subject_id, hadm_id),
        isolates.profile || drugs.agent as pairing,
        case
            when regexp_matches(isolates.profile, ';' || agents.panel_name || '=[IR];') then false
            when contains(isolates.profile, ';' || agents.panel_name || '=S;') then true
            when {{ matches(criteria, 'active', 'pairing') }} then true
            when {{ matches(criteria, 'inactive', 'pairing') }} then false
        end as active,
        {{ matches(criteria, 'too_broad', 'pairing') }} and not {{ matches(criteria, 'exempt', 'pairing') }} as too_broad
    from isolates
    left join drugs on isolates.subject_id = drugs.subject_id and isolates.hadm_id = drugs.hadm_id
    left join {{ ref('antibiotics') }} as agents on drugs.agent = agents.agent
),

cover_by_isolate as (
    select
        subject_id,
        hadm_id,
        count(*) filter (active and empiric_ref is not null) > 0 as covered,
        count(*) filter (active is not false and maybe_empiric) = 0 as uncovered
    from pairs
    group by subject_id, hadm_id, isolate
),

cover as (
    select subject_id, hadm_id, bool_and(covered) as covered, bool_or(uncovered) as uncovered
    from cover_by_isolate
    group by subject_id, hadm_id
),

by_drug as (
    select
        subject_id, hadm_id, agent, empiric_ref, last_dose, last_ref, ordered_until, later_refs, dispensed,
        bool_and(too_broad and maybe_used) as too_broad
    from pairs
    group by all
),

regimen as (
    select
        subject_id,
        hadm_id,
        bool_or(too_broad) as needs_narrowing,
        bool_or(dispensed) as cabinet_recorded,
        max(last_dose) filter (too_broad) as last_broad_dose,
        arg_max(agent, (last_dose, agent)) filter (too_broad and last_dose is not null) as last_broad_agent,
        max(ordered_until) filter (too_broad) as broad_order_end,
        string_agg(agent, ', ' order by agent) filter (empiric_ref is not null) as empiric_agents,
        string_agg(empiric_ref, ' ' order by agent) as empiric_refs,
        string_agg(last_ref, ' ' order by agent) filter (too_broad) as last_broad_refs,
        string_agg(concat_ws(' ', later_refs, last_ref), ' ' order by agent) as later_refs
    from by_drug
    group by subject_id, hadm_id
),

spans as (
    select subject_id, hadm_id, first_entry as opened, last_entry as closed, true as is_emar from {{ ref('emar_coverage') }}
    union all
    select subject_id, hadm_id, intime as opened, outtime as closed, false as is_emar from {{ ref('stg_icustays') }}
),

charting as (
    select
        timed.subject_id,
        timed.hadm_id,
        bool_or(spans.opened <= timed.empiric_end and spans.closed >= least(timed.empiric_end, timed.last_day)) as charted_early,
        bool_or(timed.drawn_at between spans.opened and spans.closed) as charted_at_draw,
        bool_or(spans.opened <= timed.period_end and spans.closed >= least(timed.deadline, timed.last_day)) as charted_late,
        max(spans.closed) filter (spans.is_emar and spans.opened <= timed.deadline) as emar_end
    from timed
    inner join spans on timed.subject_id = spans.subject_id and timed.hadm_id = spans.hadm_id
    group by timed.subject_id, timed.hadm_id
),

decided as (
    select
        admission.subject_id,
        admission.hadm_id,
        admission.summary_refs,
        coalesce(timed.deadline, admission.arrival) as audit_start,
        coalesce(timed.period_end, admission.departure) as audit_end,
        timed.grown,
        timed.stain_unknown,
        timed.culture_refs,
        timed.reported_at,
        cover.uncovered,
        coalesce(charting.charted_at_draw or regimen.cabinet_recorded, false) as first_hours_recorded,
        other_growth.* exclude (subject_id, hadm_id),
        regimen.* exclude (subject_id, hadm_id),
        case
            when timed.drawn_at is null then 'no_panel'
            when timed.doubtful then 'contaminant'
            when timed.date_only or timed.reported_at is null then 'untimed'
            when cover.uncovered and charting.charted_early then 'uncovered'
            when regimen.last_broad_dose > timed.deadline then 'late'
            when not cover.covered then 'cover_unknown'
            when not regimen.needs_narrowing then 'nothing_to_narrow'
            when regimen.last_broad_dose >= timed.last_day then 'left_early'
            when charting.charted_late is not true then 'uncharted'
            when
                regimen.broad_order_end > timed.deadline
                and coalesce(charting.emar_end, timed.drawn_at) < least(regimen.broad_order_end, timed.period_end, timed.last_day)
                then 'uncharted'
            else 'narrowed'
        end as finding
    from admission
    left join timed on admission.subject_id = timed.subject_id and admission.hadm_id = timed.hadm_id
    left join other_growth on admission.subject_id = other_growth.subject_id and admission.hadm_id = other_growth.hadm_id
    left join cover on admission.subject_id = cover.subject_id and admission.hadm_id = cover.hadm_id
    left join regimen on admission.subject_id = regimen.subject_id and admission.hadm_id = regimen.hadm_id
    left join charting on admission.subject_id = charting.subject_id and admission.hadm_id = charting.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding in ('narrowed', 'nothing_to_narrow') then 'yes'
        when finding in ('uncovered', 'late') then 'no'
        when finding = 'contaminant' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_panel' then 'No blood culture has susceptibility results.'
        when 'contaminant' then format('A single set grew {}.', grown)
        when 'untimed' then 'The draw or its report has no time.'
        when 'uncovered' then format('Empiric drugs ({}) did not cover {}.', coalesce(empiric_agents, 'none'), grown)
        when 'late'
            then format(
                'A dose of {} was given {:.1f} hours after the report of {}.',
                last_broad_agent, date_diff('minute', reported_at, last_broad_dose) / 60, grown
            )
        when 'cover_unknown' then format('The record cannot show whether {} was covered.', grown)
        when 'left_early' then 'The stay ended while a broad drug was running.'
        when 'uncharted' then 'Doses were not charted when narrowing was due.'
        when 'narrowed' then format('Empiric drugs ({}) covered {}, and were narrowed in time.', empiric_agents, grown)
        else format('Empiric drugs ({}) covered {}, and none was too broad.', empiric_agents, grown)
    end as reason,
    case
        when finding in ('no_panel', 'contaminant', 'untimed') then true
        -- Only a clinician can say whether another organism justifies a broad drug, or needed cover itself.
        when finding = 'late' then summary_refs is null and not second_organism
        when finding in ('narrowed', 'nothing_to_narrow') then not mixed and not stain_unknown
        -- An emergency department that left no record may have given an active drug.
        when finding = 'uncovered' then summary_refs is null and first_hours_recorded
        else summary_refs is null
    end as settled,
    {{ named_refs(culture='culture_refs', empiric='empiric_refs', narrowing='last_broad_refs') }} as evidence,
    {{ named_refs(
        panels='panel_refs',
        later_doses="if(not uncovered and finding != 'cover_unknown' and last_broad_refs is not null, later_refs, null)"
    ) }} as row_sets,
    audit_start,
    audit_end
from decided
