"""dbt's own process, which prints a line of JSON as each model or test ends. runner.py starts it."""

import gc
import json
import sys
from typing import Any

RESULT = "result: "


def _tell(event: Any) -> None:
    if event.info.name == "NodeFinished":
        result = event.data.run_result
        fields = [event.data.node_info.unique_id, result.status, result.execution_time, result.message]
        print(RESULT + json.dumps(fields), flush=True)


if __name__ == "__main__":
    # Importing dbt makes a million objects that live to the end, and looking through them again is slow.
    gc.set_threshold(200_000)
    from dbt.cli.main import dbtRunner

    error = dbtRunner(callbacks=[_tell]).invoke(sys.argv[1:]).exception
    gc.freeze()
    sys.exit((str(error) or repr(error)) if error else 0)
