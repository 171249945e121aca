select
    *,
    case
        when coalesce(anchor, 0) < {{ threshold(criteria, 'mild') }} then 'no_anchor'
        {%- for grade in ['mild', 'moderate', 'severe'] %}
            when
                rival_anchor < {{ threshold(criteria, grade) }} and anchor >= {{ threshold(criteria, grade) }}
                then 'two_anchors'
        {%- endfor %}
        when
            unobserved and (
                lacks_dextrose or lacks_calcium or lacks_lowering
                or ((is_mild or lowered_at < coalesce(normal_at, 'infinity')) and (responded or escalated)) is not true
            ) then 'unobserved'
        when lacks_dextrose and maybe_dextrose is not true then 'no_dextrose'
        when
            (lacks_calcium or lacks_lowering) and normal_at = repeated_at
            and anchor - first_repeat >= {{ threshold(criteria, 'spurious_fall') }}
            and coalesce(lowered_at >= repeated_at, true) then 'spurious'
        when lacks_calcium and maybe_calcium is not true then 'no_calcium'
        when lacks_lowering and if(is_severe, maybe_fast, maybe_lowered) is not true then 'not_lowered'
        when
            not responded and checked_at is not null and escalated is not true and maybe_escalated is not true
            then 'no_response'
        when lacks_dextrose or lacks_calcium or lacks_lowering then 'unproven'
        when responded then 'responded'
        when checked_at is null then 'no_repeat'
        when escalated then 'escalated'
        else 'unproven'
    end as finding,
    finding not in ('no_anchor', 'two_anchors') as anchored,
    finding in ('responded', 'escalated', 'spurious') and (follows_worse or later is not null) as needs_judgment
from facts
