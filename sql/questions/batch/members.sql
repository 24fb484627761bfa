-- In: the coded baskets and their kinds. Out: each basket's key with its kind.
SELECT {{ numbered("b.basket", keys) }}, k.kind
FROM {{ baskets }} AS b
JOIN {{ kinds }} AS k ON k.group_id = b.group_id AND k.codes = b.codes
