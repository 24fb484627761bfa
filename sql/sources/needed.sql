-- In: the source's rows. Out: the columns that the run needs, to be read more than once.
SELECT
    {{ columns }}
{%- if marked %}, sqlapriori_kept{% endif %}
{%- if origin.has_blanks %}, sqlapriori_blank{% endif %}
{%- if origin.several_files %}, sqlapriori_file{% endif +%}
FROM {{ rows }}
