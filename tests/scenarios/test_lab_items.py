"""MIMIC-IV files one laboratory test under several itemids, and a rule must know them all."""

import duckdb
import pytest

from dbt_project.project import PROJECT

LISTED = f"""
    select parse_filename(filename, true) || '/' || name as test, value as itemid
    from read_csv('{PROJECT}/seeds/scenarios/*.csv', all_varchar = true, filename = true)
    where kind = 'itemid'
    union all
    select analyte, itemid from read_csv('{PROJECT}/seeds/shared/lab_items.csv', all_varchar = true)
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


def test_itemids_under_another_name_are_listed():
    toxicology = {("ams_workup__criteria/toxicology", itemid) for itemid in ("51089", "51980", "51989")}
    wanted = {("white_cells", "51300"), ("bicarbonate", "51739"), ("calcium", "52034"), *toxicology}
    assert wanted - set(duckdb.sql(LISTED).fetchall()) == set()
