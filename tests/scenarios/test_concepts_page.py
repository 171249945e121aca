from tests.support.docs import defined_names, page, sections
from tests.support.studies import concepts_with_unit_tests


def test_the_concepts_have_the_columns_that_their_page_lists(hospital):
    names = [model.name for model in concepts_with_unit_tests()]
    built = {name: {row[0] for row in hospital.query(f"describe {name}")} for name in names}
    assert {name: defined_names(text) for name, text in sections(page("concepts")).items()} == built
