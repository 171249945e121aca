-- The first finding that applies, in the protocol's order of precedence.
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
