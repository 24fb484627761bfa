-- In: the lines. Out: those that are not settled.
{% from "pipeline/incremental/macros.sql" import counted, unsettled %}
SELECT {{ counted(lines) }}, mark FROM {{ lines.relation }} WHERE {{ unsettled(cut) }}
