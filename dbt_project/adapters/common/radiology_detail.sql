-- A type that says only that this is a report names no exam. Rules then look for one in the text.
select note_id, subject_id, 'exam_name' as field_name, title as field_value, 1 as field_ordinal, place
from {{ ref('documents') }}
where
    home = 'radiology' and left_out is null and title is not null
    and not {{ says('title', '^(diagnostic |radiology |imaging |rad )*(imaging|radiology|study|studies|report|note|result|narrative)s?( \\(set\\))?$') }}
