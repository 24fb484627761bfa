-- In: one slice of the lines, and the items' codes. Out: one row for each basket, with its distinct codes, ascending.
-- Unlike the common file, this drops repeats while it gathers. That makes PostgreSQL sort the
-- lines, where hashing would hold a kilobyte for each basket, and spares a subquery for each.
{% from "mining/encode/macros.sql" import group_and_weight %}
{% from "mining/encode/parallel.sql" import by_basket %}
WITH gathered AS (
    SELECT {{ group_and_weight(lines) }}, array_agg(DISTINCT code ORDER BY code) FILTER (WHERE code >= 0) AS items
    {{ by_basket(lines, codes, slice) }}
)
SELECT {{ part }} AS part, *, coalesce(cardinality(items), 0) AS size FROM gathered
