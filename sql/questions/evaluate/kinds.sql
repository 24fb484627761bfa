-- In: the baskets' codes. Out: each basket as the walk takes it: its codes ascending, each with
-- its turn in the lowest five bits.
SELECT kind, list_sort(list(CAST(code AS BIGINT) * 32 + turn)) AS codes
FROM {{ held }}
WHERE code IN (SELECT code FROM {{ trie }})
GROUP BY kind
