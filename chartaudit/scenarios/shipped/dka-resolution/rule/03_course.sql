-- One row a stay: what confirms ketoacidosis, how it was treated, and the results that followed.
select
    stay_id,
    min(started_at) filter (at_outset and acidotic) as acidotic_at,
    arg_min(ref, (started_at, ref)) filter (at_outset and acidotic) as acidosis_ref,
    arg_min(refs, (started_at, refs)) filter (at_outset and ketotic) as ketosis_refs,
    list(refs order by started_at, refs) filter (at_outset and kind in ('bicarbonate', 'ph', 'anion_gap'))[:12] as outset_refs,
    arg_min(ref, (started_at, ref)) filter (in_window and kind = 'infusion') as first_infusion_ref,
    arg_max(ref, (started_at, ref)) filter (in_window and kind = 'infusion') as last_infusion_ref,
    min(started_at) filter (in_window and kind = 'infusion') as infused_from,
    max(ended_at) filter (in_window and kind = 'infusion') as infused_until,
    min(started_at) filter (in_window and kind = 'dextrose') as dextrose_from,
    arg_min(ref, (started_at, ref)) filter (in_window and kind = 'dextrose') as dextrose_ref,
    arg_min(ref, (started_at, ref)) filter (in_window and kind = 'long_acting') as overlap_ref,
    arg_min(ref, (started_at, ref)) filter (in_window and kind = 'replacement') as replacement_ref,
    arg_max(result, (started_at, ref)) filter (in_window and kind = 'creatinine')
    - arg_min(result, (started_at, ref)) filter (kind = 'creatinine')
    >= {{ threshold(criteria, 'creatinine_rise') }} as kidney_injury,
    arg_min(ref, (started_at, ref)) filter (kind = 'creatinine') as first_creatinine_ref,
    arg_max(ref, (started_at, ref)) filter (in_window and kind = 'creatinine') as last_creatinine_ref,
    list(ref) filter (started_at >= intime and kind in ('glucose', 'fingerstick')) as glucose_refs,
    list(ref) filter (started_at >= intime and kind = 'ketones') as ketone_refs,
    list(ref) filter (
        started_at >= intime
        and kind in ('glucose', 'fingerstick', 'sodium', 'chloride', 'bicarbonate', 'reported_anion_gap', 'ph', 'ketones')
    ) as marker_refs,
    -- Chloride is cited only to work out a gap. The reported gap is never below the true one, so it can show closure.
    list({ 'part': if(kind in ('bicarbonate', 'ph'), kind, 'anion_gap'), 'ref': ref }) filter (
        started_at >= intime and kind in ('bicarbonate', 'chloride', 'reported_anion_gap', 'ph')
    ) as acid_base_refs
from events
group by stay_id
