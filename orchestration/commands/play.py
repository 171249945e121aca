"""`chartaudit play`: working cases from a shell, one command at a time. It never prints a grade."""

import io
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson

from chartaudit.outside import OutsideSystem, admit
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.stored_episode import MAX_CALLS, StoredEpisode
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal

CALL = re.compile(r"([A-Za-z_][\w.-]*)\s*(.*)", re.DOTALL)
MAX_LINE = 1_000_000
MOST_NAMED = 20
HOW = """\
How to play
You work one case at a time, with two commands. Use nothing else: to read the study's files or chartaudit's
own, or to run its other commands, spoils the result.

1. Take a case. This prints its id and its question, or says that no cases are left.

{next}

2. Call tools on it, as often as you like. Give one call a line: the tool's name, then its arguments as
JSON on that same line. Each result comes back as a line of JSON, with the step number that an absence cites.

{call} <<'EOF'
list_admissions {{}}
get_lab_timeline {{"lab_name": "creatinine"}}
EOF

3. End it with submit_answer, in the same way. An accepted answer is final, and you are not told its grade.

{call} <<'EOF'
submit_answer {answer}
EOF

Every call is recorded, up to {most:,} a case. A case that you have taken stays yours until you answer it, and
cannot be started afresh. With no input, the second command prints its question and your calls so far."""
EXAMPLE = {
    "verdict": "no",
    "confidence": 0.8,
    "summary": "Why, in a few sentences.",
    "findings": [
        {"claim": "What you found.", "evidence": [{"ref": "TABLE:KEY", "role": "ROLE"}, {"absent": 2}]}
    ],
}


@dataclass(frozen=True)
class Narrowing:
    scenarios: Sequence[str]
    split: str | None
    per_scenario: int | None

    @property
    def flags(self) -> list[str]:
        words = [word for name in self.scenarios for word in ("--scenario", name)]
        words += ["--split", self.split] if self.split else []
        return words + (["--cases", str(self.per_scenario)] if self.per_scenario else [])

    def cases(self, prepared: Prepared) -> list[ListedCase]:
        if found := prepared.cases(scenario=self.scenarios, split=self.split, per_scenario=self.per_scenario):
            return found
        raise BadInput(f"The study has no case within {shlex.join(self.flags)}.")


class Player:
    def __init__(self, folder: Path, name: str, narrowing: Narrowing) -> None:
        self._prepared = prepared = Prepared(Study(folder.expanduser().resolve()))
        self._system, self._narrowing = OutsideSystem(prepared, name, admit(prepared, name)), narrowing
        self._cases = narrowing.cases(prepared)
        # JSON is UTF-8, whatever the locale.
        for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="backslashreplace")

    def brief(self) -> None:
        how = HOW.format(
            next=self._command("next", *self._narrowing.flags),
            call=self._command("call", "CASE"),
            answer=orjson.dumps(EXAMPLE).decode(),
            most=MAX_CALLS,
        )
        tools = (
            f"{tool.name}: {tool.description}\n  {orjson.dumps(tool.parameters).decode()}"
            for tool in self._system.tools
        )
        _print(f"{self._briefed()}\n\n{how}\n\nTools, each with the JSON schema of its arguments", *tools)

    def next(self) -> None:
        if episode := self._system.next(self._cases):
            with episode:
                self._print_case(episode)
            return
        finished, unfinished, _ = self._system.standing(self._cases)
        _print(
            f"No cases are left to take. Finished: {len(finished)}. Taken and unanswered: {len(unfinished)}."
        )
        if unfinished:
            names = ", ".join(planned.case.case_id for planned in unfinished[:MOST_NAMED])
            _print(f"Other players may be working on those. Answer any that is yours: {names}.")

    def call(self, case_id: str) -> None:
        listed = [case for case in self._prepared.cases() if case.case_id == case_id]
        standing = self._system.standing(listed)
        # Only `next` begins a later trial, so that a stray call after an answer does not.
        if standing.finished and not standing.open:
            raise BadInput(f"{case_id} is finished, and its answer is final. Take another case with `next`.")
        trial = standing.open[0].trial if standing.open else 1
        with self._system.episode(case_id, trial, shared=True) as episode:
            called = False
            for tool, arguments in _calls():
                _print(episode.call(tool, arguments))
                called = True
            if not called:
                self._print_case(episode)
                for step in episode.trace:
                    _print(f"> {step.tool} {orjson.dumps(step.arguments).decode()}", step.result)

    def _briefed(self) -> str:
        return self._system.planned(self._cases[0].case_id, 1).setup.instructions

    def _print_case(self, episode: StoredEpisode) -> None:
        _print(f"Case {episode.case_id}", "")
        if episode.instructions != self._briefed():
            _print("For this case, these instructions replace those of the brief.", episode.instructions, "")
        _print(episode.question)

    def _command(self, *words: str) -> str:
        # As it was started, since it may not be on the PATH.
        program = sys.argv[0] if Path(sys.argv[0]).name == "chartaudit" else "chartaudit"
        program = str(Path(program).absolute()) if "/" in program else program
        study = str(self._prepared.study.root)
        return shlex.join([program, "play", "--study", study, "--system", self._system.name, *words])


def _calls() -> Iterator[tuple[str, str]]:
    """A line at a time, so that a person sees each result before typing the next call."""
    for number, line in enumerate(iter(lambda: sys.stdin.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise BadInput(f"Line {number} is over {MAX_LINE:,} characters. It and the rest were not run.")
        if match := CALL.fullmatch(line.strip()):
            yield match[1], match[2]
        elif line.strip():
            raise BadInput(
                f"Line {number} is not a call, so it and the rest were not run. "
                "Write each call as TOOL {json}, all on one line."
            )


def _print(*lines: str) -> None:
    text = "\n".join(lines)
    if sys.stdout.isatty():
        text = escape_terminal(text)
    print(text, flush=True)
