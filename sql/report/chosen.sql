-- In: rules with their places in several rankings. Out: the stored rules that are placed best.
SELECT r.*, p.place
FROM {{ rules }} AS r
JOIN (
    SELECT antecedent, consequent, min(place) AS place FROM {{ placed }} GROUP BY antecedent, consequent
) AS p ON p.antecedent = r.antecedent AND p.consequent = r.consequent
ORDER BY p.place ASC, r.count DESC, r.antecedent ASC, r.consequent ASC
LIMIT {{ most }}
