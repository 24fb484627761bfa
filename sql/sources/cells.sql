{# Reading one cell of a row that is a basket. #}

{# A one-hot cell: its item if it is true, NULL if it is false, and else a complaint.
   The usual spellings come first, to spare most cells the patterns. #}
{% macro item_if_true(cell, name) %}
        CASE
            WHEN {{ cell }} = '0' THEN NULL
            WHEN {{ cell }} = '1' THEN {{ name }}
            WHEN {{ cell }} IS NULL OR {{ cell }} = 'False' OR {{ cell }} = 'FALSE' OR {{ cell }} = 'false' OR {{ cell }} = '0.0' THEN NULL
            WHEN regexp_matches(lower({{ cell }}), '^ *(true|t|yes|y|x|[0-9.,]*[1-9][0-9.,]*(e[-+]?[0-9]+)?) *$') THEN {{ name }}
            WHEN NOT regexp_matches(lower({{ cell }}), '^ *(false|f|no|n|na|n/a|nan|null|[?]|[0.,]*|[0.,]+e[-+]?[0-9]+|-[0-9.,]*) *$')
                THEN 'column ' || {{ name }} || ' holds ' || {{ cell }}
        END
{%- endmacro %}

{# Whether brackets enclose a whole cell, as where R, Python or a database wrote a list. #}
{% macro is_enclosed(cell) -%}
regexp_matches({{ cell }}, '^ *(\[([^\[\]]|\[[^\[\]]*\])*\]|\{[^{}]*\}|(c|set|frozenset)?\(([^()]|\([^()]*\))*\)) *$')
{%- endmacro %}

{% macro inside_brackets(cell) -%}
regexp_replace({{ cell }}, '^ *(frozenset\(\{?|(c|set)?[\[{(])|(\}\)|[\]})]) *$', '', 'g')
{%- endmacro %}
