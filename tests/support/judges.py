"""Scripted judges, for the scripted model server."""

import json

from tests.support.model_server import say


def shown(request):
    return json.loads(request.question)


def asked(requests):
    """The id of every item in these requests."""
    return [item["id"] for request in requests for item in shown(request)["items"]]


def judge(marks=None, **fields):
    """A judge that finds nothing wrong, but for `marks`: by item id, a result or an entry's fields."""

    def entry(item):
        own = (marks or {}).get(item["id"], {})
        result = "not_taken" if item["id"].startswith("must_not/") else "met"
        plain = {"id": item["id"], "reason": "Scripted.", "step": None, "result": result}
        return plain | (own if isinstance(own, dict) else {"result": own})

    return lambda request: say(json.dumps({"items": list(map(entry, shown(request)["items"]))}), **fields)
