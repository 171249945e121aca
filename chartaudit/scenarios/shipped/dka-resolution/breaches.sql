-- Every breach in a window. `seen` is false where the records could have missed the step.
select * from insulin_without_dextrose
union all by name
select * from insulin_not_held
union all by name
select * from potassium_not_replaced
union all by name
select * from stopped_without_overlap
