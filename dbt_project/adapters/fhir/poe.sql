{{ config(materialized='view') }}

select * exclude (details) from {{ ref('orders') }}
