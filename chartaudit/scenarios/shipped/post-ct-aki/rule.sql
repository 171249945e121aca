with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.arrival, stay.admittime, stay.departure, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

scans as (
    select subject_id, ref, starttime as scanned_at, false as reported from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'ct_scan') }}
    union all
    select subject_id, ref, charttime as scanned_at, true as reported from {{ ref('imaging_reports') }}
    where modality = 'ct' and not done_elsewhere
),

scanned as (
    select
        admission.*,
        scans.ref as scan_ref,
        scans.scanned_at,
        bool_or(scans.reported) over (partition by admission.subject_id, admission.hadm_id) as has_report,
        scans.scanned_at + {{ hours(criteria, 'window_hours') }} as window_end
    from admission
    left join scans
        on admission.subject_id = scans.subject_id and scans.scanned_at between admission.arrival and admission.departure
    qualify row_number() over (partition by admission.subject_id, admission.hadm_id order by scans.scanned_at, scans.ref) = 1
),

-- Without reports, a scan outside the ICU leaves nothing but its order.
ordered_earlier as (
    select scanned.subject_id, scanned.hadm_id
    from scanned
    inner join {{ ref('stg_poe') }} as orders on scanned.hadm_id = orders.hadm_id and scanned.scanned_at >= orders.ordertime
    where
        not scanned.has_report and {{ matches(criteria, 'ct_order', 'orders.order_subtype') }}
        and orders.transaction_type in ('New', 'Change') and orders.discontinued_by_poe_id is null
    group by scanned.subject_id, scanned.hadm_id, scanned.scanned_at
    having
        min(orders.ordertime) < scanned.scanned_at - {{ hours(criteria, 'order_wait_hours') }}
        or min(orders.ordertime) < max(orders.ordertime) - {{ hours(criteria, 'order_gap_hours') }}
),

creatinine as (
    select
        scanned.subject_id,
        scanned.hadm_id,
        labs.ref,
        labs.charttime,
        labs.result,
        case
            when labs.charttime > scanned.window_end then null
            when labs.charttime > scanned.scanned_at then 'window'
            when labs.charttime >= scanned.scanned_at - {{ days(criteria, 'recent_days') }} then 'recent'
            when labs.charttime >= scanned.admittime - {{ days(criteria, 'remote_days') }} then 'remote'
        end as period
    from scanned
    inner join {{ ref('lab_results') }} as labs on scanned.subject_id = labs.subject_id
    where labs.analyte = 'creatinine' and labs.result > 0 and scanned.scanned_at is not null
),

-- Where two analysers measured one draw, the lower is the baseline.
baseline as (
    select subject_id, hadm_id, ref, charttime, result, period
    from creatinine
    where period in ('recent', 'remote')
    qualify row_number() over (
        partition by subject_id, hadm_id order by if(period = 'recent', charttime, null) desc nulls last, result asc, ref asc
    ) = 1
),

course as (
    select
        cr.subject_id,
        cr.hadm_id,
        any_value(baseline.result) as baseline,
        any_value(baseline.ref) as baseline_ref,
        any_value(baseline.period) as baseline_period,
        max(cr.result) filter (cr.period = baseline.period and cr.charttime = baseline.charttime) as rival_baseline,
        min(cr.result) filter (cr.period = 'recent') as recent_low,
        arg_min(cr.ref, (cr.result, cr.ref)) filter (cr.period = 'recent') as recent_low_ref,
        arg_max({ 'result': cr.result, 'ref': cr.ref }, (cr.result, cr.ref)) filter (
            cr.period = 'recent' and cr.charttime < baseline.charttime
            and cr.charttime >= baseline.charttime - {{ hours(criteria, 'dip_hours') }}
        ) as lately,
        max(cr.result) filter (cr.period = 'window') as peak,
        count(distinct cr.charttime) filter (cr.period = 'window') as draws,
        string_agg(cr.ref, ' ') filter (cr.period = 'window') as window_refs,
        string_agg(cr.ref, ' ') filter (cr.period = baseline.period) as before_refs,
        string_agg(cr.ref, ' ') filter (
            cr.period = baseline.period and (cr.charttime = baseline.charttime or cr.result = baseline.result)
        ) as baseline_refs
    from creatinine as cr
    left join baseline on cr.subject_id = baseline.subject_id and cr.hadm_id = baseline.hadm_id
    group by cr.subject_id, cr.hadm_id
),

end_stage as (
    select codes.hadm_id, min(codes.ref) as ref
    from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'end_stage', 'codes') }}
    group by codes.hadm_id
),

dialysed as (
    select
        scanned.hadm_id,
        min(dialysis.ref) filter (dialysis.started_at <= scanned.scanned_at) as before_ref,
        min(dialysis.ref) filter (dialysis.started_at <= scanned.window_end) as by_end_ref
    from scanned
    inner join {{ ref('dialysis') }} as dialysis on scanned.hadm_id = dialysis.hadm_id
    where dialysis.shown_by != 'billed'
    group by scanned.hadm_id
),

facts as (
    select
        scanned.*,
        course.* exclude (subject_id, hadm_id),
        coalesce(end_stage.ref, dialysed.before_ref) as dependence_ref,
        dialysed.by_end_ref as dialysis_ref,
        -- End-stage disease decides the case whichever scan came first.
        ordered_earlier.hadm_id is not null and end_stage.ref is null as scan_in_doubt,
        course.peak >= least(
            course.baseline + {{ threshold(criteria, 'rise') }}, course.baseline * {{ threshold(criteria, 'ratio') }}
        ) as injured,
        course.peak >= least(
            course.rival_baseline + {{ threshold(criteria, 'rise') }},
            course.rival_baseline * {{ threshold(criteria, 'ratio') }}
        ) as injured_by_rival
    from scanned
    left join course on scanned.subject_id = course.subject_id and scanned.hadm_id = course.hadm_id
    left join end_stage on scanned.hadm_id = end_stage.hadm_id
    left join dialysed on scanned.hadm_id = dialysed.hadm_id
    left join ordered_earlier on scanned.subject_id = ordered_earlier.subject_id and scanned.hadm_id = ordered_earlier.hadm_id
),

decided as (
    select
        *,
        case
            when scanned_at is null then 'no_scan'
            when dependence_ref is not null then 'dependent'
            when baseline is null then 'no_baseline'
            when injured and baseline - recent_low >= {{ threshold(criteria, 'rise') }} then 'already_rising'
            when injured and peak <= lately['result'] then 'dip'
            when injured then 'injured'
            when dialysis_ref is not null then 'masked'
            when draws < {{ threshold(criteria, 'results_for_no') }} then 'too_few'
            else 'steady'
        end as finding
    from facts
)

select
    subject_id,
    hadm_id,
    case
        when finding = 'injured' then 'yes'
        when finding = 'steady' then 'no'
        when finding in ('dependent', 'already_rising', 'dip', 'masked') then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_scan' then 'No CT is shown to have been done.'
        when 'dependent' then 'The patient had end-stage kidney disease, or dialysis before the scan.'
        when 'no_baseline' then 'There is no baseline creatinine.'
        when 'already_rising' then format('Creatinine had risen from {:.1f} to {:.1f} before the scan.', recent_low, baseline)
        when 'dip' then format('Creatinine dipped to {:.1f} before the scan, then returned to {:.1f}.', baseline, peak)
        when 'masked' then 'Dialysis began in the window.'
        when 'too_few' then format('Draws in the window: {}, and none shows injury.', draws)
        else format('Creatinine was {:.1f} before the scan and peaked at {:.1f} after it.', baseline, peak)
    end || if(scan_in_doubt, ' An order suggests an earlier scan.', '') as reason,
    case
        when scan_in_doubt then false
        -- A summary can tell of a scan or a baseline that no table holds.
        when finding in ('no_scan', 'no_baseline') then summary_refs is null
        when finding in ('injured', 'already_rising', 'dip') then baseline_period = 'recent' and injured_by_rival
        else true
    end as settled,
    {{ named_refs(
        scan='scan_ref',
        baseline="if(finding != 'dependent', baseline_ref, null)",
        follow_up="if(finding not in ('dependent', 'no_baseline'), window_refs, null)",
        context="case finding when 'dependent' then dependence_ref when 'already_rising' then recent_low_ref
            when 'dip' then lately['ref'] when 'masked' then dialysis_ref end",
        absent="case when finding = 'no_scan' then 'scan' when finding in ('no_baseline', 'too_few') then 'creatinine' end"
    ) }} as evidence,
    {{ named_refs(baseline='baseline_refs', before_scan='before_refs', in_window='window_refs') }} as row_sets,
    case finding
        when 'no_scan' then arrival
        when 'no_baseline' then admittime - {{ days(criteria, 'remote_days') }}
        else scanned_at
    end as audit_start,
    case finding when 'no_scan' then departure when 'no_baseline' then scanned_at else window_end end as audit_end
from decided
