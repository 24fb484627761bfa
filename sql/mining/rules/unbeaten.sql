-- In: rules, and their tests against simpler rules. Out: the rules that none of those matched.
SELECT *
FROM {{ rules }} AS r
WHERE NOT EXISTS (
    SELECT 1 FROM {{ tested }} AS b WHERE b.beaten AND b.antecedent = r.antecedent AND b.consequent = r.consequent
)
