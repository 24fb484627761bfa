{# Reading text files. #}

{# Text in one spelling: accents composed, a no-break or thin space as a space, and nothing invisible. #}
{% macro tidy(text) -%}
CASE
    WHEN strlen({{ text }}) = length({{ text }}) AND NOT contains({{ text }}, chr(0)) THEN {{ text }}
    WHEN NOT regexp_matches({{ text }}, '[\x00\xa0\x{2007}\x{2009}\x{202f}\x{200b}\x{feff}\pM\x{1160}-\x{11ff}]') THEN {{ text }}
    ELSE nfc_normalize(translate({{ text }}, chr(160) || chr(8199) || chr(8201) || chr(8239) || chr(8203) || chr(65279) || chr(0), '    '))
END
{%- endmacro %}

{# A cell so, without outer spaces. Most need neither, and are then not copied. #}
{% macro trimmed(cell) -%}
CASE
    WHEN strlen({{ cell }}) = length({{ cell }}) AND NOT contains({{ cell }}, ' ') AND NOT contains({{ cell }}, chr(0)) THEN {{ cell }}
    ELSE trim({{ tidy(cell) | indent(4) }})
END
{%- endmacro %}

{# Whole lines, so that one may have any number of fields. A batch of them is at most `buffer` long. #}
{% macro lines_of(paths, skip, buffer=8000000) -%}
read_csv(
        [{{ paths }}],
        columns = {'line': 'VARCHAR'}, delim = chr(127) || chr(31), quote = '', escape = '',
        skip = {{ skip }}, header = false, auto_detect = false, hive_partitioning = false,
        strict_mode = false, max_line_size = {{ buffer }}, buffer_size = {{ buffer }}
    )
{%- endmacro %}

{# A line's fields. With `escapes` they are quoted as in Python and ARFF, and otherwise as in CSV. #}
{% macro fields_of(line, delimiter, escapes=false) -%}
{% set mark = "\\x{%x}" % (delimiter.encode("utf-32-be").hex() | int(base=16)) %}
{% set quoted = quoted_with_escapes if escapes else '"(?:[^"]|"")*"' %}
CASE
            WHEN contains({{ line }}, '"'){% if escapes %} OR contains({{ line }}, ''''){% endif %} THEN list_transform(
                regexp_extract_all({{ line }} || {{ delimiter }}, {{ " *((?:" ~ quoted ~ ") *|[^" ~ mark ~ "]*)" ~ mark }}, 1),
                lambda field: CASE
                    WHEN regexp_full_match(rtrim(field), {{ quoted }})
                        THEN {% if escapes %}{{ unescaped("rtrim(field)" | safe) }}{% else %}replace(rtrim(field)[2:-2], '""', '"'){% endif +%}
                    WHEN regexp_full_match(field, '"([^"]|"")*')
                        THEN error('sqlapriori: A quote is not closed on its line: ' || {{ line }}[:200])
                    ELSE field
                END
            )
            ELSE string_split({% if delimiter == " " %}replace({{ line }}, chr(9), ' '){% else %}{{ line }}{% endif %}, {{ delimiter }})
        END
{%- endmacro %}

{% set quoted_with_escapes = "'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\"" %}

{% macro unescaped(quoted) -%}
regexp_replace({{ quoted }}[2:-2], '\\(.)', '\1', 'g')
{%- endmacro %}

{# A row's first value, if the row holds totals or a remark. `rest` is its other cells run together.
   Anywhere but in place of an id, Total may be a value: there only numbers may follow.
   Nowhere is a row that is `sold` one of totals. #}
{% macro aside(first, rest, is_id, sold=none) -%}
{% set total = "(?i)" ~ ("all|.* totals?:?|totals? (for |of |\\().*|" if is_id else "") ~ "((sub|grand)[ -]?)?(totals?|totale?s?|totaal|totalt|sum|summe|summa|suma|gesamt(summe|ergebnis)?|razem|celkem|toplam|összesen|yhteensä|итого|всего|合计|合計|总计|總計|総計|합계)( general| général)? ?:?" %}
CASE
        -- Most ids and dates are spared the patterns.
        WHEN {{ first }} < ':' AND NOT contains({{ first }}, ' ') THEN NULL
        WHEN regexp_full_match({{ first }}, {{ total }}){% if sold %} AND NOT {{ sold }}{% endif %}{% if not is_id %} AND NOT regexp_matches({{ rest }}, '\pL{4}'){% endif +%}
            THEN {{ first }}
        WHEN starts_with({{ first }}, '```'){% if is_id %} OR ({{ first }} LIKE '% % %' AND regexp_matches({{ first }}, '\pL\pL.* \pL\pL') OR {{ first }} LIKE '%: %') AND trim({{ rest }}) = ''{% endif +%}
            THEN {{ first }}
    END
{%- endmacro %}

{# Whether a list of fields repeats the header, as where files were joined. #}
{% macro repeats_header(fields, header) -%}
{% if header %}
coalesce({% for text in header if text %}{% if not loop.first %} AND {% endif %}{{ fields }}[{{ header.index(text) + 1 }}] = {{ text }}{% else %}FALSE{% endfor %}, FALSE)
{%- else %}
FALSE
{%- endif %}
{%- endmacro %}
