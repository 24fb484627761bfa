-- In: the lines that are not settled, and those of them that the last run counted. Out: the others.
{% from "pipeline/incremental/macros.sql" import counted %}
SELECT {{ counted(lines) }} FROM {{ lines.relation }}
EXCEPT ALL
SELECT {{ counted(lines) }} FROM {{ open }}
