select * exclude (home, acuity, chiefcomplaint) from {{ ref('emergency_readings') }}
where home = 'vitalsign'
