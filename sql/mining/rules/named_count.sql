-- In: the items. Out: the count of the commonest of the named ones that the run could use.
{% from "macros.sql" import among %}
SELECT coalesce(max(count), 0) FROM {{ items }} WHERE eligible AND {{ among("item", names) }}
