import re

import pytest

from chartaudit.study.errors import BadInput


def read(study, text, encoding="utf-8"):
    study.settings_file.write_text(text, encoding)
    return study.read_settings()


@pytest.mark.parametrize("table", ["systems", "panel", "judges"])
@pytest.mark.parametrize("name", ["qwen2.5", "llama-3.1.8b"])
def test_a_dotted_name_is_told_to_take_quotes(study, table, name):
    with pytest.raises(BadInput, match=re.escape(f'[{table}."{name}"]')):
        read(study, f'[{table}.{name}]\nmodel = "openai/x"')


def test_a_quoted_name_is_read_and_a_mistyped_table_is_not_taken_for_a_name(study):
    assert list(read(study, '[systems."qwen2.5"]\nmodel = "openai/x"').systems) == ["qwen2.5"]
    with pytest.raises(BadInput, match=r"systems\.a\.option: unknown setting"):
        read(study, '[systems.a]\nmodel = "openai/x"\noption = { temperature = 0 }')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_one_value_stands_for_a_list_of_one(study, encoding):
    text = '[data]\nmimic = "/données"\n[cases]\nscenarios = "pe-workup"\n[privacy]\napproved_endpoints = "https://a"'
    settings = read(study, text, encoding)
    assert settings.data.mimic == ("/données",)
    assert settings.cases.scenarios == ("pe-workup",)
    assert settings.privacy.approved_endpoints == ("https://a",)
