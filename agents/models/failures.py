"""Why a try at a model call failed, and so whose doing it was."""

import re

import httpx

from agents.models.egress_guard import Exchange
from agents.models.replies import fault_in

OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size"
    r"|(maximum|exceeds?|longer than|greater than)( [\w']+){0,3} context (length|size|window|limit)"
    r"|context length (is|of) only|(prompt|input) is too long|maximum (model|prompt|input) length"
    r"|exceeds the maximum number of tokens|`max_new_tokens` must be <=",
    re.I,
)
BAD_KEY = re.compile(r"api.key.(not.valid|invalid|expired)|(invalid|incorrect).api.key", re.I)
BAD_MODEL = re.compile(
    r"model_not_found|(invalid|unknown) model|model\b.{0,80}(not found|not exist|identifier is invalid)", re.I
)
FILTERED = re.compile(
    r"content_policy_violation|content.filter|invalid_prompt|content management policy|ResponsibleAI"
    r"|requires moderation|data_inspection_failed",
    re.I,
)
NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|insufficient (balance|credits)", re.I)
USAGE_LIMIT = re.compile(
    r"usage.limit|spend(ing)?.(limit|cap)|billing.hard.limit|key limit exceeded|budget.(has been )?exceeded",
    re.I,
)
DAILY_QUOTA = re.compile(r"per.?day|daily (\w+ ){0,2}(quota|limit)", re.I)
TOO_LARGE = re.compile(r"request.too.large", re.I)
FIREWALL = re.compile(
    r"firewall|virtual network|public access is disabled|\b(waf|ip|proxy|vpc)\b|blocked|country|region\b",
    re.I,
)
# In turn: Ollama, llama.cpp, Groq, vLLM's parser for gpt-oss, and Bedrock.
MALFORMED_CALL = re.compile(
    r"error parsing tool call|failed to parse (tool call|input at pos)|tool_use_failed"
    r"|unexpected tokens remaining in message header|invalid sequence as part of tooluse",
    re.I,
)


def diagnose(exchange: Exchange) -> tuple[str, str]:
    """The stop_reason of a failed try, and its cause in words."""
    error = exchange.error
    if exchange.refusal:
        return "misrouted", exchange.refusal
    if exchange.sign_in_failure:
        return "sign_in", exchange.sign_in_failure
    if isinstance(exchange.broken, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        return "unreachable", f"cannot connect ({str(exchange.broken) or 'timed out'})"
    if isinstance(error, TimeoutError) or isinstance(exchange.broken, httpx.TimeoutException):
        return "timeout", "no reply in time (options.timeout sets how many seconds to wait)"
    if exchange.broken:
        return "connection_lost", "the connection was dropped"
    response = exchange.response
    if not response:
        # litellm itself objected, or the provider has an HTTP client of its own.
        reason, cause = _refusal(getattr(error, "status_code", 400), str(error), error)
        refused = ("bad_request", f"the request was refused ({cause})")
        return refused if reason == "server_error" else (reason, cause)
    if not response.is_success:
        said = f"HTTP {response.status_code}: {response.text}"
        reason, cause = _refusal(response.status_code, said, error, from_api=bool(exchange.events))
        if reason == "bad_key" and exchange.grant:
            return "sign_in", f"the identity that signed in was refused. Check its permissions ({said})"
        return reason, cause
    if not (fault := fault_in(exchange.events)):
        return "bad_reply", f"the reply is not a chat completion: {response.text}"
    if fault.reason:
        return fault.reason, fault.words
    return _refusal(fault.status, f"an error in a reply with HTTP 200: {fault.words}", error)


def _refusal(status: int | None, said: str, error: object, *, from_api: bool = True) -> tuple[str, str]:
    """`status` is None for an error that came without one."""
    kinds = {kind.__name__ for kind in type(error).__mro__}
    # First, because it quotes the model, whose words could match anything below.
    if MALFORMED_CALL.search(said):
        return "malformed_call", said
    ours = status is None or status < 500
    if status == 403 and (not from_api or (FIREWALL.search(said) and not FILTERED.search(said))):
        return "blocked", f"a firewall, a proxy or a network rule refused the request ({said})"
    if status == 402 or NO_CREDIT.search(said):
        return "no_credit", f"the account is out of credit ({said})"
    if status == 413 or (ours and TOO_LARGE.search(said)):
        return "request_too_large", f"one request is more than the account or the server allows ({said})"
    if status == 429 and DAILY_QUOTA.search(said):
        return "daily_quota", f"the day's quota is used up. Run again once it is renewed ({said})"
    if ours and USAGE_LIMIT.search(said):
        return "usage_limit", f"the account has reached its usage limit. Raise it with the provider ({said})"
    if status == 429:
        return "rate_limited", said
    if ours and ("ContentPolicyViolationError" in kinds or FILTERED.search(said)):
        return "content_filter", f"the provider's content filter refused the request ({said})"
    if status in (401, 403) or BAD_KEY.search(said):
        return (
            "bad_key",
            f"the API key was refused, or one is needed. Check api_key_env, or sign_in for a cloud ({said})",
        )
    if "ContextWindowExceededError" in kinds or OVERFLOW.search(said):
        return "context_overflow", said
    if status in (404, 405) or (ours and BAD_MODEL.search(said)):
        return "bad_model", f"no such model or path. Check model and api_base ({said})"
    if status is None or status >= 500 or status in (408, 409, 424, 425):
        return "server_error", said
    return "bad_request", f"the request was refused ({said})"
