-- In: the lines. Out: how many are settled, and a sum that tells whether they are still the same.
{% from "pipeline/incremental/macros.sql" import counted, settled %}
{% from "pipeline/incremental/hash.sql" import row_hash %}
SELECT count(*), CAST(coalesce(sum({{ row_hash(counted(lines)) }}), 0) AS TEXT)
FROM {{ lines.relation }}
WHERE {{ settled(cut) }}
