-- In: the codes, and baskets from which repeats were removed. Out: the items with exact counts.
WITH held AS (
    SELECT group_id, unnest(items) AS code, weight FROM {{ gathered }}
{% if codes.head %}
    UNION ALL
    SELECT h.group_id, bits.code, h.weight
    FROM (SELECT group_id, head, sum(weight) AS weight FROM {{ gathered }} GROUP BY group_id, head) AS h
    CROSS JOIN (SELECT unnest(generate_series(0, {{ codes.head - 1 }})) AS code) AS bits
    WHERE ((h.head >> bits.code) & 1) = 1
{% endif %}
),
counted AS (
    SELECT group_id, code, CAST(sum(weight) AS BIGINT) AS n FROM held GROUP BY group_id, code
)
SELECT i.group_id, i.item, i.lines, c.n, i.eligible, i.code
FROM {{ codes.table }} AS i
LEFT JOIN counted AS c ON c.group_id = i.group_id AND c.code = i.code
