select * exclude (home, charttime, rhythm) from {{ ref('emergency_readings') }}
where home = 'triage'
