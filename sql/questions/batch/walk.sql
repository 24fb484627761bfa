-- In: the nodes that a range of baskets has reached, or none at the start.
-- Out: the nodes one step deeper, each with the position in the basket of the item that led there.
-- With `marks`, the lowest five bits of a code name a bit, and a node gets those of its whole path.
{% from "macros.sql" import rows_within %}
WITH open_ends AS (
{% if reached %}
    SELECT r.kind, r.node, r.position AS passed, k.codes[r.position + 1:] AS rest{% if marks %}, r.marks{% endif +%}
    FROM {{ reached }} AS r
    JOIN {{ rows_within(kinds, "kind", span) }} AS k ON k.kind = r.kind
    WHERE r.grows
{% else %}
    SELECT kind, 0 AS node, 0 AS passed, codes AS rest{% if marks %}, 0 AS marks{% endif +%}
    FROM {{ rows_within(kinds, "kind", span) }} AS k
{% endif %}
),
steps AS (
    SELECT kind, node, passed, unnest(rest) AS code, generate_subscripts(rest, 1) AS position{% if marks %}, marks{% endif +%}
    FROM open_ends
)
SELECT
    s.kind, t.node, t.grows, CAST(s.passed + s.position AS INTEGER) AS position
    {%- if marks %}, s.marks | (1 << CAST(s.code & 31 AS INTEGER)) AS marks{% endif +%}
FROM steps AS s
JOIN (SELECT * FROM {{ trie }} WHERE depth = {{ depth }}) AS t
    ON t.parent = s.node AND t.code = {% if marks %}(s.code >> 5){% else %}s.code{% endif +%}
