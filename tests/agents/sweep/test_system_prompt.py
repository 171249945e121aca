"""A system's own prompt: what is told, what is paid for, and what is refused."""

import json

import pytest

from agents.sweep import load_attempt, plan, sweep
from chartaudit.study.errors import BadInput
from chartaudit.study.system_prompts import MAX_BYTES
from tests.support.commands import program, sweep_of
from tests.support.sweeps import OPEN, make_cases


def settings_with(study, text, url="http://127.0.0.1:1/v1", name="careful.md"):
    if text is not None:
        (study.root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    model = f'model = "openai/scripted"\napi_base = "{url}"\nshell = false\n'
    tables = [f"[{table}]\n{model}system_prompt = {json.dumps(name)}" for table in ("systems.a", "panel.x")]
    tables += [f"[{table}]\n{model}" for table in ("systems.plain", "panel.y", "panel.z")]
    study.settings_file.write_text("\n".join(tables))
    return study.read_settings()


def test_it_follows_the_instructions_and_only_its_text_is_paid_for(study, server):
    cases = make_cases(study, 1)

    def run(system, text, **more):
        settings = settings_with(study, text, server.url, **more)
        (planned,) = (found := plan(study, settings, OPEN, system, cases)).attempts
        sweep(study, settings, OPEN, [found], rerun_stale=True)
        return planned

    for plain, own in (("plain", "a"), ("panel@y", "panel@x")):
        assert "system_prompt" not in run(plain, "Be careful.").key_parts
        first = run(own, "Be careful.")
        standing, told = (request.messages[0]["content"] for request in server.requests[-2:])
        assert told == load_attempt(study, first).instructions == f"{standing}\n\nBe careful."
        edited = run(own, "Be quick.")
        assert (edited.state, edited.causes) == ("stale", ("system_prompt",))
        back = run(own, "Be careful.\r\n".encode("utf-16"), name="moved.md")
        assert (back.state, back.attempt_id) == ("stored", first.attempt_id)
    assert len(server.requests) == 6


def test_a_program_is_told_the_longest_prompt(study):
    text = "é" * (MAX_BYTES // 2)
    code = "submit([told.count('é') for told in (os.environ['CHARTAUDIT_INSTRUCTIONS'], sys.stdin.read())])"
    (attempt,) = sweep_of(study, program(code, system_prompt=text)).attempts
    assert json.loads(attempt.answer.summary) == [len(text)] * 2


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (None, "careful.md", "no file 'careful.md'"),
        (None, "cache", "no file 'cache'"),
        (None, "You are careful. " * 500, "no file 'You are"),
        (" \n", "careful.md", "is empty"),
        ("é" * (MAX_BYTES // 2 + 1), "careful.md", "100,002 bytes"),
        ("x" * 2_000_000, "careful.md", "over 1 MB"),
        (b"\x89PNG\0\0\0\xff\0\x01", "careful.md", "is not text"),
    ],
    ids=["missing", "folder", "the prompt itself", "empty", "long", "huge", "picture"],
)
def test_a_bad_file_is_named(study, text, name, message):
    with pytest.raises(BadInput, match=f"systems.a.system_prompt: .*{message}"):
        settings_with(study, text, name=name)
