select
    admission.subject_id,
    admission.hadm_id,
    arg_min(vitals.result, (vitals.charttime, vitals.ref)) >= {{ threshold(criteria, 'fever') }} as febrile
from admission
inner join {{ ref('vital_signs') }} as vitals
    on admission.subject_id = vitals.subject_id and vitals.charttime between admission.arrival and admission.departure
where vitals.vital = 'temperature'
group by admission.subject_id, admission.hadm_id
