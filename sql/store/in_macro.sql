{# A stored table, as a macro must name it. Unlike a view, a macro looks for tables in its caller's
   database, while its own may be attached under any name. So the name is worked out as the call is
   bound, where no query can run but one can be planned. Planning one in `system` fails, and lists
   the databases that have a P_run; ours is that in which a search for this run's id is not planned
   as empty. Failing that, it is the caller's. The planner's options are all given, and in order,
   because a file in DuckDB 1.0's format keeps only their positions. #}
query_table(coalesce(
    list_filter(
        list_transform(
            regexp_split_to_array(json_serialize_plan({{ "FROM system.main." ~ run }}) ->> 'candidates', ',? or |, '),
            lambda place: '"' || replace(split_part(place, '.', 1), '"', '""') || '".' || {{ schema ~ "." }}
        ),
        lambda place: json_serialize_plan(
            'SELECT 1 FROM ' || place || {{ run ~ " WHERE run_id = " ~ run_id }},
            skip_null := true, skip_empty := true, skip_default := true, format := false, optimize := true
        ) ->> '$.plans[0].type' <> 'LOGICAL_EMPTY_RESULT'
    )[1] || {{ table }},
    {{ usual }}
))
