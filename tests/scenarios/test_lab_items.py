"""MIMIC-IV files one laboratory test under several itemids, and a rule must know them all."""

import duckdb
import pytest

from chartaudit.chart.codes import CODE_LISTS
from chartaudit.scenarios.folder import SHIPPED

LISTED = f"""
    select parse_path(filename)[-2] || '/' || name as test, value as itemid
    from read_csv('{SHIPPED}/*/criteria.csv', all_varchar = true, filename = true)
    where kind = 'itemid'
    union all
    select analyte, itemid from read_csv('{CODE_LISTS}/lab_items.csv', all_varchar = true)
"""


@pytest.mark.demo
def test_a_listed_test_has_every_itemid_of_its_name_and_fluid(demo_folder):
    (path,) = demo_folder.rglob("d_labitems.csv*")
    missing = duckdb.sql(f"""
        with listed as ({LISTED}), items as (from read_csv('{path}', all_varchar = true))
        select test, twin.itemid from listed join items using (itemid) join items as twin using (label, fluid)
        except from listed
    """)
    assert missing.fetchall() == []


@pytest.mark.parametrize(
    ("test", "itemids"),
    [
        ("white_cells", "51300"),
        ("bicarbonate", "51739"),
        ("calcium", "52034"),
        ("ams-workup/toxicology", "51089 51980 51989"),
        ("ams-workup/free_calcium", "51624"),
        ("anticoag-reversal/hematocrit", "51638 51639 52028"),
        ("sepsis-bundle/bilirubin", "53089"),
        ("sepsis-bundle/platelets", "51704"),
    ],
)
def test_rarer_itemids_are_listed(test, itemids):
    assert {(test, itemid) for itemid in itemids.split()} <= set(duckdb.sql(LISTED).fetchall())
