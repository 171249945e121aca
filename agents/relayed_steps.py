"""A program's conversation with its model as ATIF steps, in which what is sent again appears once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import orjson

from agents.models.reasoning import json_object
from agents.systems.conversation import Part, as_json, parts_sent, tools_offered
from chartaudit.study.attempts import Usage

Json = dict[str, Any]
CUT = "The record reached its size limit here. Later calls were made, and not kept."


class RelayedSteps:
    def __init__(self, log: Iterable[Json]) -> None:
        self.steps: list[Json] = []
        self._tools: dict[str, None] = {}
        self._shown, self._last_sent = Counter[Part](), Counter[Part]()
        self._unanswered: list[tuple[int, Part, str]] = []
        """Each call, between the place of its step and its id there."""
        self._about: dict[int, Json] = {}
        for line in log:
            if "request" in line:
                self._request(line["call"], line["path"], line["request"])
            elif "reply" in line:
                self._reply(line["call"], line["status"], [Part(**p) for p in line["reply"]], line["usage"])
            else:
                self.steps.append({"source": "system", "message": CUT, "extra": {"cut": True}})

    @property
    def tools(self) -> list[orjson.Fragment]:
        return list(map(orjson.Fragment, self._tools))

    def _request(self, call: int, path: str, request: Json) -> None:
        self._tools |= dict.fromkeys(map(as_json, tools_offered(request)))
        sent, new = Counter[Part](), []
        for part in parts_sent(request):
            sent[same := _comparable(part)] += 1
            if sent[same] > self._shown[same]:
                new.append(part)
        self._about[call] = {"path": path, "left_out": (self._last_sent - sent).total()}
        self._shown, self._last_sent = self._shown | sent, sent
        for by_agent, run in groupby(new, lambda part: part.role == "agent"):
            if by_agent:
                self._agent_step(list(run), {"sent_in_call": call})
            else:
                for part in run:
                    self._input(part, {"sent_in_call": call})

    def _reply(self, call: int, status: int, parts: Sequence[Part], usage: Json | None) -> None:
        self._shown.update(map(_comparable, parts))
        step = self._agent_step(parts, {"reply_to_call": call, "status": status, **self._about.get(call, {})})
        if usage:
            counts = Usage(**usage)
            step["metrics"] = {
                "prompt_tokens": counts.total - counts.output,
                "cached_tokens": counts.cache_read,
                "completion_tokens": counts.output,
            }

    def _agent_step(self, parts: Sequence[Part], extra: Json) -> Json:
        said, thought = ("\n".join(p.text for p in parts if p.kind == kind) for kind in ("text", "reasoning"))
        step: Json = {"source": "agent", "message": said, "extra": extra}
        if thought:
            step["reasoning_content"] = thought
        for number, call in enumerate((part for part in parts if part.kind == "call"), 1):
            call_id = call.call_id or f"call-{len(self.steps) + 1}-{number}"
            # As text, since a model can nest arguments deeper than they could be written again.
            given = {"unparsed": call.text} if json_object(call.text) is None else orjson.Fragment(call.text)
            made = {"tool_call_id": call_id, "function_name": call.name, "arguments": given}
            step.setdefault("tool_calls", []).append(made)
            self._unanswered.append((len(self.steps), call, call_id))
        self.steps.append(step)
        return step

    def _input(self, part: Part, extra: Json) -> None:
        """A result goes with its call. One that answers none is a step of its own."""
        if part.kind == "result":
            if waiting := [one for one in self._unanswered if _answers(part, one[1])]:
                self._unanswered.remove(latest := max(waiting, key=lambda one: one[0]))
                observation = self.steps[latest[0]].setdefault("observation", {"results": []})
                observation["results"].append({"source_call_id": latest[2], "content": part.text})
                return
            extra = extra | {"result_of": part.call_id or part.name}
        self.steps.append({"source": part.role, "message": part.text, "extra": extra})


def _comparable(part: Part) -> Part:
    """A program may trim the model's words, and give an id to a call that had none."""
    return part._replace(text=part.text.strip(), call_id="") if part.role == "agent" else part


def _answers(result: Part, call: Part) -> bool:
    return result.call_id == call.call_id if result.call_id and call.call_id else result.name == call.name
