{#
    A table that is filled one range of patients at a time. DuckDB cannot spill lists and joined strings, so a rule
    over a whole hospital would run out of memory. A model built this way never compares patients.
    The range is in two variables. The sources read them, and so does the view through which others read this table.
#}
{% materialization by_patients, adapter='duckdb' %}
    {%- set view = this.incorporate(type='view') -%}
    {%- set table = this.incorporate(type='table', path={'identifier': this.identifier ~ '__rows'}) -%}
    {%- set batches = [] if config.meta_get('whole') else var('batches') -%}

    {%- for batch in batches or [none] -%}
        {%- if batch -%}
            {%- do run_query('set variable first_patient = %d::bigint; set variable last_patient = %d::bigint' | format(*batch)) -%}
        {%- endif -%}
        {%- call statement('main') -%}
            {{ 'create or replace table ' ~ table ~ ' as' if loop.first else 'insert into ' ~ table }} (
{{ compiled_code }}
            )
        {%- endcall -%}
    {%- endfor -%}

    {%- set existing = load_cached_relation(this) -%}
    {%- if existing and existing.is_table -%}{%- do adapter.drop_relation(existing) -%}{%- endif -%}
    {%- set has_patients = 'subject_id' in run_query('describe ' ~ table).columns[0] | map('lower') -%}
    {%- do run_query(
        'reset variable first_patient; reset variable last_patient; create or replace view '
        ~ view ~ ' as from ' ~ table ~ (' where ' ~ in_batch() if has_patients else '')
    ) -%}
    {%- do adapter.commit() -%}
    {{ return({'relations': [view]}) }}
{% endmaterialization %}
