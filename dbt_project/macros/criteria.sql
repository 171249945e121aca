{#
    Each macro reads the rows called `name` in a scenario's criteria.csv, when the model is compiled. DuckDB pushes a
    constant down into its scans, and compiles a pattern once only if it is a constant.
#}
{% macro listed(criteria, name, kind) -%}
    {%- set values = [] -%}
    {%- if execute -%}
        {#- A boundary test stands a CTE in for the seed, but the real one is read. -#}
        {%- set seed = criteria | string | replace('__dbt__cte__', '') -%}
        {%- set rows = run_query("select kind, value from " ~ seed ~ " where name = '" ~ name ~ "'") -%}
        {%- if not rows -%}{{ exceptions.raise_compiler_error(seed ~ ' has no ' ~ name) }}{%- endif -%}
        {%- for row in rows if row[0] == kind -%}{%- do values.append(row[1]) -%}{%- endfor -%}
        {%- if not values and not kind.startswith('icd') -%}
            {{ exceptions.raise_compiler_error(name ~ ' in ' ~ seed ~ ' is not of the kind ' ~ kind) }}
        {%- endif -%}
    {%- endif -%}
    {{- values | join('\n') -}}
{%- endmacro %}

{# A decimal literal, so that 1.2 - 0.9 reaches 0.3. #}
{% macro threshold(criteria, name) -%}
    ({{ listed(criteria, name, 'number') or 0 }})
{%- endmacro %}

{% macro minutes(criteria, name) -%}
    to_seconds({{ threshold(criteria, name) }} * 60)
{%- endmacro %}

{% macro hours(criteria, name) -%}
    to_seconds({{ threshold(criteria, name) }} * 3600)
{%- endmacro %}

{% macro days(criteria, name) -%}
    to_seconds({{ threshold(criteria, name) }} * 86400)
{%- endmacro %}

{% macro has_itemid(criteria, name, column='itemid') -%}
    {{ column }} in ({{ listed(criteria, name, 'itemid') | replace('\n', ', ') or 0 }})
{%- endmacro %}

{# Whether text matches any of the patterns, in any letter case. Null text matches none. #}
{% macro matches(criteria, name, column, kind='pattern') -%}
    {%- set patterns = listed(criteria, name, kind) | replace('\n', '|') | replace("'", "''") or '$.' -%}
    regexp_matches(coalesce({{ column }}, ''), '(?i){{ '^' if kind != 'pattern' }}(?:{{ patterns }})')
{%- endmacro %}

{# Whether a row's code starts with one of the codes of its own ICD version. #}
{% macro has_code(criteria, name, relation) -%}
    (({{ relation }}.icd_version = 9 and {{ matches(criteria, name, relation ~ '.icd_code', 'icd9') }}) or ({{ relation }}.icd_version = 10 and {{ matches(criteria, name, relation ~ '.icd_code', 'icd10') }}))
{%- endmacro %}
