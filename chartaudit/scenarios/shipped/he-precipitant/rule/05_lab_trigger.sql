select labs.subject_id, labs.hadm_id, arg_min(labs.ref, (labs.charttime, labs.ref)) as trigger_ref
from labs
left join labs as polys on labs.specimen_id = polys.specimen_id and polys.test = 'polys'
where
    (labs.test = 'sodium' and labs.result < {{ threshold(criteria, 'low_sodium') }})
    or (labs.test = 'sodium' and labs.result > {{ threshold(criteria, 'high_sodium') }})
    or (labs.test = 'potassium' and labs.result < {{ threshold(criteria, 'low_potassium') }})
    or (
        labs.test = 'paracentesis'
        and cast(labs.result as double) * polys.result >= 100 * {{ threshold(criteria, 'neutrophils') }}
    )
group by labs.subject_id, labs.hadm_id
