{# Our comment on the relation c. It is also on the row type, which users leave alone, but which
   pg_dump does not keep. #}
{% macro comment() -%}
coalesce(obj_description(c.reltype, 'pg_type'), obj_description(c.oid, 'pg_class'))
{%- endmacro %}
