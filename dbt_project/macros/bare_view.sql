{# dbt's own `view` takes five statements and a dozen macros, for hooks and grants that staging has none of. #}
{% materialization bare_view, adapter='duckdb' %}
    {%- set view = this.incorporate(type='view') -%}
    {%- call statement('main') -%}
        create or replace view {{ view }} as (
{{ compiled_code }}
        )
    {%- endcall -%}
    {%- do adapter.commit() -%}
    {{ return({'relations': [view]}) }}
{% endmaterialization %}
