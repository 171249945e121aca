"""Tunes a prompt on a study's dev split with GEPA, and writes it to a file for `system_prompt`.

    export OPENAI_BASE_URL=http://127.0.0.1:8080/v1 OPENAI_API_KEY=...
    uv run --with gepa==0.1.4 examples/tune_prompt.py study MODEL study/prompts/tuned.md

It runs beside chartaudit, since the server withholds a grade's explanation.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import gepa
from openai import OpenAI

import chartaudit

FIRST_PROMPT = "Work carefully."
MAX_TURNS = 50


@dataclass
class Auditor:
    """GEPA's adapter. It runs a prompt on cases, and says what went wrong."""

    study: chartaudit.PreparedStudy
    client: OpenAI
    model: str
    propose_new_texts = None  # GEPA's own proposer is used.

    def evaluate(self, batch, candidate, capture_traces=False):
        episodes = [self.investigate(case.case_id, candidate["prompt"]) for case in batch]
        grades = [episode.grade() for episode in episodes]
        records = [
            {
                "Question": episode.question,
                "Calls": [f"{step.tool} {step.arguments}" for step in episode.trace],
                "Feedback": grade.explanation,
            }
            for episode, grade in zip(episodes, grades, strict=True)
        ]
        return gepa.EvaluationBatch([g.verdict for g in grades], [g.reward for g in grades], records)

    def make_reflective_dataset(self, candidate, eval_batch, components_to_update):
        return {"prompt": eval_batch.trajectories}

    def investigate(self, case_id: str, prompt: str) -> chartaudit.Episode:
        with self.study.episode(case_id) as episode:
            tools = [{"type": "function", "function": tool.model_dump()} for tool in episode.tools]
            # The prompt stands where system_prompt will put it.
            messages = [
                {
                    "role": "system",
                    "content": f"{episode.instructions}\n\n{prompt}",
                },
                {"role": "user", "content": episode.question},
            ]
            for _ in range(MAX_TURNS):
                reply = self.complete(messages, tools=tools)
                messages.append(reply.model_dump(exclude_none=True))
                for call in reply.tool_calls or ():
                    result = episode.call(call.function.name, call.function.arguments)
                    messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
                if episode.ended or not reply.tool_calls:
                    break
        return episode

    def reflect(self, request: str) -> str:
        return self.complete([{"role": "user", "content": request}]).content or ""

    def complete(self, messages, **more):
        return (
            self.client.chat.completions.create(model=self.model, messages=messages, **more)
            .choices[0]
            .message
        )


def has_reference(study: chartaudit.PreparedStudy, case_id: str) -> bool:
    with study.episode(case_id) as episode:
        return episode.grade().reward is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study")
    parser.add_argument("model")
    parser.add_argument("out", type=Path, help="the prompt's file, which must be new")
    parser.add_argument("--episodes", type=int, default=300, help="stop after about this many (300)")
    given = parser.parse_args()
    if given.out.exists():
        parser.error(f"{given.out} exists already")
    given.out.parent.mkdir(parents=True, exist_ok=True)

    study = chartaudit.open(given.study)
    study.system("tuning")  # On restricted data, this refuses unless [systems.tuning] is approved.
    cases = [case for case in study.cases(split="dev") if has_reference(study, case.case_id)]
    if len(cases) < 2:
        parser.error("the dev split needs two cases with a reference")
    auditor = Auditor(study, OpenAI(), given.model)
    result = gepa.optimize(
        seed_candidate={"prompt": FIRST_PROMPT},
        trainset=cases[::2],  # The feedback comes from these,
        valset=cases[1::2],  # and these choose among the prompts.
        adapter=auditor,
        reflection_lm=auditor.reflect,
        max_metric_calls=given.episodes,
    )
    given.out.write_text(result.best_candidate["prompt"] + "\n", encoding="utf-8")
    scores = result.val_aggregate_scores
    print(f"Mean reward on dev: {scores[0]:.2f} at first, {scores[result.best_idx]:.2f} with {given.out}.")


try:
    main()
except chartaudit.ChartauditError as error:
    raise SystemExit(str(error)) from None
