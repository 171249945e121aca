"""litellm, imported on first use and set to work offline and keep no log."""

import logging
import os
import warnings
from functools import cache
from typing import Any


@cache
def load_litellm() -> Any:
    os.environ.update(
        LITELLM_OFFLINE_MODE="true",
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_MODE="PRODUCTION",  # Otherwise it reads keys and addresses from any .env file nearby.
        LITELLM_RUST="false",  # Its Rust routes would bypass the wire.
    )
    import litellm

    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    # Its log can hold whole requests.
    logging.getLogger("LiteLLM").disabled = True
    # Its prices, and its record of each call for callbacks, take a quarter of a turn's CPU and go unread.
    litellm.Logging.response_cost_calculator = litellm.utils.dispatch_success_logging = lambda *_, **__: None
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings|Items? .* on TypedDict class")
    return litellm
