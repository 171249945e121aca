"""The settings of a system: a harness, a model and how they are run."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from chartaudit.study.answers import Frozen

FIRST_LOOK = "first-look"
BUILT_IN_SYSTEMS = ("always-yes", "always-abstain", "codes-only", FIRST_LOOK, "oracle")
MEMBER_PREFIX = "panel@"
"""Starts the name under which a panel member's attempts are kept. No system's name can hold an @."""

Preset = Literal["claude-code", "codex", "gemini-cli", "opencode"]
PRESET_PROVIDERS: dict[Preset, tuple[str, ...]] = {
    "claude-code": ("anthropic",),
    "codex": ("openai",),
    "gemini-cli": ("gemini",),
    "opencode": ("openai", "hosted_vllm"),
}
"""Whose APIs each speaks. The first is assumed for a model with no prefix."""
OUTSIDE_SETTINGS = {
    "outside", "approved", "answer_files", "model", "family", "revision", "trials", "shell", "policies",
}  # fmt: skip
"""All that can be said of a system that chartaudit does not start."""


class Rates(Frozen):
    """Dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(None, ge=0)
    cache_write: float | None = Field(None, ge=0)


class Tier(Rates):
    above: int = Field(ge=1)
    """These rates hold for the whole of a call whose prompt has more tokens than this."""


class Prices(Rates):
    tiers: tuple[Tier, ...] = ()


class SystemSettings(Frozen):
    model: str | None = None
    family: str | None = Field(None, pattern=r"\w")
    api_base: str | None = None
    api_key_env: str | None = Field(None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    sign_in: Literal["environment", "machine"] | None = None
    """Whose cloud credentials to use: the user's, or the machine's own identity."""
    options: dict[str, Any] = {}
    tool_mode: Literal["native", "json"] = "native"
    system_prompt: str | None = Field(None, min_length=1)
    """Its text. The settings' file gives a path, which `parse_settings` reads."""

    preset: Preset | None = None
    command: tuple[str, ...] | None = Field(None, min_length=1)
    version_command: tuple[str, ...] | None = Field(None, min_length=1)
    files: tuple[str, ...] = ()
    read_paths: tuple[str, ...] = ()

    outside: bool = False
    approved: bool = False
    """The user attests that it keeps no record, trains on none and shows none to a person."""
    answer_files: bool = False
    """Whether it hands in files, and so has a route that nobody saw."""

    revision: str | int | None = None
    trials: int = Field(1, ge=1, le=100)
    concurrency: int = Field(8, ge=1, le=512)
    shell: bool = True
    policies: bool = True
    max_turns: int = Field(100, ge=1)
    max_tokens: int = Field(10_000_000, ge=1)
    max_seconds: float = Field(5400, gt=0)
    max_attempt_usd: float | None = Field(None, gt=0)
    prices: Prices | None = None

    @property
    def is_program(self) -> bool:
        return bool(self.command or self.preset)

    @property
    def provider(self) -> str:
        """The one that the settings name, or "" where only litellm could tell."""
        prefix, slash, _ = (self.model or "").partition("/")
        return prefix if slash else PRESET_PROVIDERS[self.preset][0] if self.preset else ""

    @property
    def base_model(self) -> str | None:
        """The model behind the name, where that is an Azure deployment's or a Bedrock ARN."""
        base = self.options.get("base_model")
        if base and isinstance(base, str) and self.provider in ("azure", "bedrock"):
            return f"{self.provider}/{base.removeprefix(f'{self.provider}/')}"
        return self.model

    @model_validator(mode="before")
    @classmethod
    def _outside_has_no_shell(cls, given: Any) -> Any:
        """It has a computer of its own, so it needs the sandbox only if it asks for it."""
        return {"shell": False} | given if isinstance(given, dict) and given.get("outside") else given

    @model_validator(mode="after")
    def _names_one_harness(self) -> Self:
        if self.outside:
            if others := sorted(self.model_fields_set - OUTSIDE_SETTINGS):
                raise ValueError(f"chartaudit does not start an outside system, so it takes no {others[0]}")
            return self
        if self.approved:
            raise ValueError("approved is for an outside system; for a model, see privacy.approved_endpoints")
        if self.answer_files:
            raise ValueError("answer_files is for an outside system, so it needs outside = true")
        if self.preset and self.command:
            raise ValueError("give preset or command, not both")
        if self.sign_in and self.api_key_env:
            raise ValueError("give sign_in or api_key_env, not both")
        if self.sign_in and self.is_program:
            raise ValueError("a command or preset cannot use sign_in, only api_key_env")
        if not self.model and not self.command:
            raise ValueError("give a model, or a command, or outside = true")
        return self
