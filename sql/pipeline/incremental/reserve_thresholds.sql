-- In: the thresholds. Out: the lower ones at which a full run mines, and the bound that they leave.
{% from "pipeline/incremental/macros.sql" import margin %}
SELECT *, min_count - 1 AS bound
FROM (SELECT t.group_id, t.transactions, t.min_count - {{ margin(share) }} AS min_count FROM {{ thresholds }} AS t) AS lowered
