{# Whether the rate `seen` in `baskets` is too far above `expected` to be chance, among so many `tries`.
   By Chernoff's bound, chance gives as much with a probability below exp(-baskets * divergence).
   With that bound's slack, a quarter here lets chance through in under one run of twenty. #}
{% macro above_chance(baskets, seen, expected, tries) -%}
{% set baskets, seen, expected = baskets | safe, seen | safe, expected | safe %}
CASE WHEN {{ seen }} > {{ expected }} THEN {{ baskets }} * (
        {{ seen }} * ln({{ seen }} / {{ expected }})
        + CASE WHEN {{ seen }} < 1 THEN (1 - {{ seen }}) * ln((1 - {{ seen }}) / (1 - {{ expected }})) ELSE 0 END
    ) ELSE 0 END >= ln(4 * {{ tries }})
{%- endmacro %}
