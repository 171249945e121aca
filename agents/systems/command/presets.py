"""Vendors' CLIs, set up to use the attempt's tools and none of their own that reach the web or a shell."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import tomlkit

from agents.systems.command.launch import PLACEHOLDER_KEY, Launch, Session
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import PRESET_PROVIDERS, Preset, SystemSettings
from chartaudit.tool_server import SERVER_NAME

EFFORT = "reasoning_effort"
# Longer than any call or retry of ours, so that a CLI never gives up on one first.
PATIENCE_SECONDS = 3600
# More than any page holds, so that the model sees what the trace says that it saw.
RESULT_TOKENS = 100_000


@dataclass(frozen=True)
class Cli:
    program: str
    launch: Callable[[Session], Launch]


def check_preset(who: str, settings: SystemSettings) -> None:
    if settings.preset and settings.provider not in (providers := PRESET_PROVIDERS[settings.preset]):
        raise BadInput(
            f"{who}: this preset's model must start with {' or '.join(f'{name}/' for name in providers)}. "
            "For another server with the same API, give api_base too."
        )
    if unknown := set(settings.options) - {EFFORT, "timeout"}:
        raise BadInput(f"{who}: a preset's options can hold {EFFORT} and timeout, not {min(unknown)}.")
    if not str(settings.options.get(EFFORT, "high")).isalpha():
        raise BadInput(f"{who}: options.{EFFORT} must be a word, such as high.")


def _claude_code(session: Session) -> Launch:
    servers = {"mcpServers": {SERVER_NAME: {"type": "http", "url": session.mcp_url, "alwaysLoad": True}}}
    arguments = (
        *("--print", f"--model={session.model}", "--no-session-persistence", "--disable-slash-commands"),
        *("--tools", "", "--allowedTools", f"mcp__{SERVER_NAME}", "--permission-mode", "dontAsk"),
        *("--mcp-config", str(session.home / "mcp.json"), "--strict-mcp-config"),
        *(("--effort", session.options[EFFORT]) if EFFORT in session.options else ()),
    )
    environment = {
        "ANTHROPIC_BASE_URL": str(session.model_url),
        "ANTHROPIC_API_KEY": PLACEHOLDER_KEY,
        "ANTHROPIC_DEFAULT_HAIKU_MODEL": str(session.model),
        "API_TIMEOUT_MS": str(PATIENCE_SECONDS * 1000),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_TMPDIR": str(session.home),
        "MAX_MCP_OUTPUT_TOKENS": str(RESULT_TOKENS),
        "MCP_TOOL_TIMEOUT": str(PATIENCE_SECONDS * 1000),
    }
    return Launch(session.prompt, environment, arguments, {"mcp.json": json.dumps(servers)})


def _codex(session: Session) -> Launch:
    own_tools = ("apps", "browser_use", "computer_use", "goals", "image_generation", "plugins", "shell_tool")
    settings = {
        "model": session.model,
        "model_provider": "relay",
        "approval_policy": "never",
        "web_search": "disabled",
        "tool_output_token_limit": RESULT_TOKENS,
        **({"model_reasoning_effort": session.options[EFFORT]} if EFFORT in session.options else {}),
        "analytics": {"enabled": False},
        "features": dict.fromkeys((*own_tools, "view_image", "enable_request_compression"), False),
        "model_providers": {
            "relay": {
                "name": "relay",
                "base_url": session.model_url,
                "env_key": "OPENAI_API_KEY",
                "stream_idle_timeout_ms": PATIENCE_SECONDS * 1000,
            }
        },
        "mcp_servers": {
            SERVER_NAME: {
                "url": session.mcp_url,
                "required": True,
                "default_tools_approval_mode": "approve",
                "startup_timeout_sec": PATIENCE_SECONDS,
                "tool_timeout_sec": PATIENCE_SECONDS,
            }
        },
    }
    arguments = ("exec", "--skip-git-repo-check", "--ephemeral", "--color", "never", "-")
    files = {".codex/config.toml": tomlkit.dumps(settings)}
    return Launch(session.prompt, {"OPENAI_API_KEY": PLACEHOLDER_KEY}, arguments, files)


def _gemini_cli(session: Session) -> Launch:
    settings: dict[str, Any] = {
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "tools": {"core": [f"mcp_{SERVER_NAME}_*"], "truncateToolOutputThreshold": RESULT_TOKENS * 4},
        "mcpServers": {
            SERVER_NAME: {"httpUrl": session.mcp_url, "trust": True, "timeout": PATIENCE_SECONDS * 1000}
        },
    }
    # Left alone, it has other models summarise a long conversation and look for loops in it.
    overrides: list[Any] = [{"match": {"overrideScope": "core"}, "modelConfig": {"model": session.model}}]
    if EFFORT in session.options:
        thinking = {"thinkingConfig": {"thinkingLevel": session.options[EFFORT].upper()}}
        overrides += [{"match": {"model": session.model}, "modelConfig": {"generateContentConfig": thinking}}]
    settings["modelConfigs"] = {"customOverrides": overrides}
    environment = {
        "GOOGLE_GEMINI_BASE_URL": str(session.model_url),
        "GEMINI_API_KEY": PLACEHOLDER_KEY,
        "GEMINI_CLI_NO_RELAUNCH": "true",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    files = {".gemini/settings.json": json.dumps(settings)}
    return Launch(session.prompt, environment, (f"--model={session.model}",), files)


def _opencode(session: Session) -> Launch:
    package = "@ai-sdk/openai-compatible"
    connection = {"baseURL": session.model_url, "apiKey": PLACEHOLDER_KEY, "timeout": False}
    effort = {"reasoningEffort": session.options[EFFORT]} if EFFORT in session.options else {}
    settings = {
        "model": f"relay/{session.model}",
        "small_model": f"relay/{session.model}",
        "enabled_providers": ["relay"],
        "provider": {
            "relay": {"npm": package, "options": connection, "models": {session.model: {"options": effort}}}
        },
        "mcp": {
            SERVER_NAME: {
                "type": "remote",
                "url": session.mcp_url,
                "oauth": False,
                "timeout": PATIENCE_SECONDS * 1000,
            }
        },
        "permission": {"*": "deny", f"{SERVER_NAME}_*": "allow"},
        "tool_output": {"max_bytes": RESULT_TOKENS * 4},
        "autoupdate": False,
        "share": "disabled",
        "snapshot": False,
    }
    environment = {"OPENCODE_CONFIG_CONTENT": json.dumps(settings), "OPENCODE_DISABLE_MODELS_FETCH": "true"}
    return Launch(session.prompt, environment, ("run", "--pure", "--title", "audit"))


PRESETS: dict[Preset, Cli] = {
    "claude-code": Cli("claude", _claude_code),
    "codex": Cli("codex", _codex),
    "gemini-cli": Cli("gemini", _gemini_cli),
    "opencode": Cli("opencode", _opencode),
}
