select stay_id, list(ref) as rass_refs
from charted
where item = 'rass'
group by stay_id
