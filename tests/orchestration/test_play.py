import json
import shlex
import subprocess

import chartaudit
from tests.support import cli
from tests.support.cli import play, start

ANSWER = 'submit_answer {"verdict": "no", "confidence": 0.5}\n'


def take(root, *flags, system="ana"):
    word, case_id = play(root, system, "next", *flags).out.split()[:2]
    return case_id if word == "Case" else None


def test_the_brief_is_enough_to_play_by(small):
    before = (small / "chartaudit.toml").read_text()
    brief = play(small, "ana", "brief", "--split", "dev", "--cases", 1).out
    assert (small / "chartaudit.toml").read_text() == before
    study = chartaudit.open(small)
    (case,) = study.cases(split="dev", per_scenario=1)
    episode = study.episode(case.case_id)
    assert brief.startswith(episode.instructions)
    assert all(f"\n{tool.name}: {tool.description}\n" in brief for tool in episode.tools)

    taking, *calling = ("chartaudit play" + part for part in brief.split("\nchartaudit play")[1:])
    taking = shlex.split(taking.splitlines()[0])[1:]
    assert cli.chartaudit(*taking).out == f"Case {case.case_id}\n\n{case.question}\n"
    for example in calling:
        command, _, given = example.partition("\nEOF")[0].partition(" <<'EOF'\n")
        ran = cli.chartaudit(*shlex.split(command.replace("CASE", case.case_id))[1:], given=given)
        assert ["error" in json.loads(line) for line in ran.out.splitlines()] == [False] * len(
            given.splitlines()
        )
    assert ran.out == '{"step":3,"status":"Answer recorded. The attempt is over."}\n'
    assert cli.chartaudit(*taking).out == "No cases are left to take. Finished: 1. Taken and unanswered: 0.\n"


def test_a_dropped_case_is_named_at_the_end_and_an_answer_is_final(small):
    dropped, answered = take(small, "--cases", 2), take(small, "--cases", 2)
    assert play(small, "ana", "call", answered, given=ANSWER).status == 0
    ended = play(small, "ana", "next", "--cases", 2)
    assert (ended.status, dropped in ended.out, answered in ended.out) == (0, True, False)
    again = play(small, "ana", "call", answered, given=ANSWER)
    assert (again.status, "final" in again.err) == (2, True)
    assert take(small, "--cases", 2, system="ben") == dropped


def test_a_line_that_is_no_call_stops_the_rest(small):
    case_id = take(small)
    ran = play(small, "ana", "call", case_id, given=f'\r\nlist_notes\r\n"verdict": "no",\n{ANSWER}')
    assert (ran.status, len(ran.out.splitlines()), "Line 3 is not a call" in ran.err) == (2, 1, True)
    assert play(small, "ana", "call", case_id).out.endswith(f"> list_notes {{}}\n{ran.out}")
    for words in (["call"], ["call", "nothing"], ["next", case_id], ["next", "--scenario", "nothing"]):
        assert play(small, "ana", *words).status == 2


def test_players_at_once_get_different_cases_and_a_killed_one_resumes(small):
    command = ("play", "--study", small, "--system", "ana")
    players = [start(*command, "next", stdout=subprocess.PIPE) for _ in range(3)]
    taken = {player.communicate()[0].split()[1] for player in players}
    assert len(taken) == 3

    with start(*command, "call", min(taken), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as player:
        print("list_admissions {}", file=player.stdin, flush=True)
        seen = player.stdout.readline()
        player.kill()
    assert play(small, "ana", "call", min(taken)).out.endswith(seen)
    assert json.loads(play(small, "ana", "call", min(taken), given=ANSWER).out)["step"] == 2
