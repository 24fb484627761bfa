-- In: rows, and the same after an inner join. Out: whether that has dropped none.
SELECT (SELECT count(*) FROM {{ rows }}) = (SELECT count(*) FROM {{ matched }})
