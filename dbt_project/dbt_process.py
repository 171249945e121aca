"""dbt's own process, which prints a line of JSON as each model or test ends. runner.py starts it."""

import gc
import json
import sys
from collections.abc import Callable
from dataclasses import MISSING
from functools import partial
from typing import Any, NamedTuple

RESULT = "result: "


def _tell(event: Any) -> None:
    if event.info.name == "NodeStart":
        # The runner closes this once all that the models read is there.
        sys.stdin.read()
    if event.info.name == "NodeFinished":
        result = event.data.run_result
        fields = [event.data.node_info.unique_id, result.status, result.execution_time, result.message]
        # In one write, since dbt's threads share the output.
        print(f"{RESULT}{json.dumps(fields)}\n", end="", flush=True)


class _Unmade(NamedTuple):
    """Stands in a class for a method, which `make` puts in its place."""

    owner: type
    name: str
    make: Callable[[], None]

    def __get__(self, instance: object, asked_of: type | None = None) -> Any:
        self.make()
        return vars(self.owner)[self.name].__get__(instance, asked_of)


def postpone_serializers() -> None:
    """mashumaro would write four methods for each of dbt's hundreds of classes. A build calls few."""
    from mashumaro.config import BaseConfig
    from mashumaro.mixins import dict as mixin

    def postpone(make: Callable[..., None], verb: str, cls: type, **how: Any) -> None:
        public = f"{verb}_{how.get('format_name', 'dict')}"
        for name in (public, f"__mashumaro_{public}__"):
            setattr(cls, name, _Unmade(cls, name, partial(make, cls, **how)))

    BaseConfig.lazy_compilation = True
    for name, verb in (("compile_mixin_packer", "to"), ("compile_mixin_unpacker", "from")):
        setattr(mixin, name, partial(postpone, getattr(mixin, name), verb))


def _spare_needless_work() -> None:
    """Each of these is a large share of a small build, and changes nothing that dbt does."""
    from dbt_common.behavior_flags import BehaviorFlagRendered
    from dbt_common.clients.jinja import MacroFuzzEnvironment
    from mashumaro.jsonschema import schema

    # To name a flag's module in a log that we do not keep, dbt would resolve the path of every module loaded.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")  # type: ignore[method-assign]
    # dbt makes JSON schemas only to validate, which reads no default. mashumaro compiles a class for each.
    schema._default = lambda *_: MISSING
    parse, trees = MacroFuzzEnvironment.parse, dict[str, Any]()

    # dbt parses each of its macros for its name, and again for what it calls. Rendering does not come here.
    def parse_once(environment: MacroFuzzEnvironment, source: str) -> Any:
        if source not in trees:
            trees[source] = parse(environment, source)
        return trees[source]

    MacroFuzzEnvironment.parse = parse_once  # type: ignore[assignment,method-assign]


if __name__ == "__main__":
    # Importing dbt makes a million objects that live to the end, and looking through them again is slow.
    gc.set_threshold(1_000_000)
    postpone_serializers()
    from dbt.cli.main import dbtRunner

    gc.freeze()
    _spare_needless_work()
    error = dbtRunner(callbacks=[_tell]).invoke(sys.argv[1:]).exception
    gc.freeze()
    sys.exit((str(error) or repr(error)) if error else 0)
