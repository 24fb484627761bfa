-- In: lines, and the run's groups. Out: the lines of a basket, each with its group if the run has it.
{% from "mining/recount/macros.sql" import with_group %}
{{ with_group(lines, groups, as_text) }}
