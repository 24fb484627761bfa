-- In: the nodes that a range of baskets has reached, or none at the start.
-- Out: the nodes one step deeper, each with the position in the basket of the item that led there.
{% from "macros.sql" import within %}
WITH open_ends AS (
{% if reached %}
    SELECT r.kind, r.node, r.position AS passed, k.codes[r.position + 1:] AS rest
    FROM {{ reached }} AS r
    JOIN (SELECT * FROM {{ kinds }} WHERE {{ within("kind", span) }}) AS k ON k.kind = r.kind
    WHERE r.grows
{% else %}
    SELECT kind, 0 AS node, 0 AS passed, codes AS rest FROM {{ kinds }} WHERE {{ within("kind", span) }}
{% endif %}
),
steps AS (
    SELECT kind, node, passed, unnest(rest) AS code, generate_subscripts(rest, 1) AS position FROM open_ends
)
SELECT s.kind, t.node, t.grows, CAST(s.passed + s.position AS INTEGER) AS position
FROM steps AS s
JOIN (SELECT * FROM {{ trie }} WHERE depth = {{ depth }}) AS t ON t.parent = s.node AND t.code = s.code
