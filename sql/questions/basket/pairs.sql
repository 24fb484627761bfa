-- In: one basket's items, as text. Out: the items that it lacks, by the sum of their cosines with
-- its own, and after them the best sellers.
{% from "store/macros.sql" import partners %}
{% from "questions/macros.sql" import held, points, scored_items %}
{% set stored = offering.stored %}
WITH named AS (
    SELECT unnest(CAST([{{ names }}] AS TEXT[])) AS name
),
{{ held(stored) }},
codes AS (
{% include "questions/batch/codes.sql" +%}
),
scored AS (
    SELECT p.group_id, p.partner, sum({{ points("p.cosine") }}) AS points
    FROM ({{ partners(stored.itemsets, stored.all_items) }}) AS p
    JOIN held ON held.name = CAST(p.item AS TEXT)
    GROUP BY p.group_id, p.partner
),
ordered AS (
    SELECT
        c.code AS offer,
        coalesce(s.points, 0) AS points,
        row_number() OVER (PARTITION BY c.group_id ORDER BY coalesce(s.points, 0) DESC, c.code DESC) AS rank
    FROM codes AS c
    LEFT JOIN scored AS s ON s.group_id = c.group_id AND s.partner = c.item
    WHERE c.on_offer
        AND (s.points > 0 OR c.place IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM held WHERE held.name = CAST(c.item AS TEXT))
),
ranked AS (
    SELECT * FROM ordered WHERE points > 0 OR rank <= {{ offering.filled }}
)
{{ scored_items("ranked" | safe, "codes" | safe, stored, offering.shape) }}
