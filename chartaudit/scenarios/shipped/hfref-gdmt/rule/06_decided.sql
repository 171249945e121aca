select
    admission.*,
    last_fraction.echo_refs,
    last_fraction.latest,
    drug_classes.summary_ref,
    last_results.potassium_at,
    last_results.creatinine_at,
    not renin_inhibitor_listed or not beta_blocker_listed or not mineralocorticoid_listed as lacks_a_class,
    (renin_inhibitor_listed or substituted) and beta_blocker_listed and not mineralocorticoid_listed as lacks_only_class_3,
    not mineralocorticoid_listed and not mineralocorticoid_excused and not no_room as class_3_unexplained,
    not sglt2_inhibitor_listed and not sglt2_inhibitor_excused as class_4_unexplained,
    concat_ws(
        ', ',
        if(renin_inhibitor_listed or substituted or (renin_inhibitor_excused and no_room), null, 'renin inhibitor'),
        if(beta_blocker_listed or beta_blocker_excused, null, 'beta-blocker'),
        if(
            mineralocorticoid_listed or mineralocorticoid_excused
            or last_results.potassium >= {{ threshold(criteria, 'high_potassium') }},
            null, 'mineralocorticoid antagonist'
        ),
        if(
            admission.earliest_year >= {{ threshold(criteria, 'sglt2_year') }}
            and not (sglt2_inhibitor_listed or sglt2_inhibitor_excused),
            'SGLT2 inhibitor', null
        )
    ) as gaps,
    case
        when admission.died then 'died'
        when drug_classes.summary_ref is null then 'no_summary'
        when not drug_classes.has_list then 'no_list'
        when last_fraction.latest is null then 'no_fraction'
        when last_fraction.latest['fraction'] > {{ threshold(criteria, 'reduced') }} then 'not_reduced'
        when gaps != '' then 'gap'
        else 'complete'
    end as finding
from admission
left join last_fraction on admission.subject_id = last_fraction.subject_id and admission.hadm_id = last_fraction.hadm_id
left join drug_classes on admission.subject_id = drug_classes.subject_id and admission.hadm_id = drug_classes.hadm_id
left join last_results on admission.hadm_id = last_results.hadm_id
