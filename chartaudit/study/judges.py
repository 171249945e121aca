"""The settings of a judge."""

from typing import Any

from pydantic import Field, model_validator

from chartaudit.study.systems import SystemSettings

# fmt: off
KEYS = (
    "model", "api_base", "api_key_env", "sign_in", "options", "revision", "concurrency", "prices",
    "max_attempt_usd", "max_characters", "family",
)
# fmt: on


class JudgeSettings(SystemSettings):
    """A judge is reached as a system is, but has no tools and no trials."""

    model: str = Field(min_length=1)
    max_characters: int = Field(240_000, ge=8_000)
    """The most of a trace that one request holds."""

    @model_validator(mode="before")
    @classmethod
    def _takes_only_its_keys(cls, given: Any) -> Any:
        if isinstance(given, dict) and (others := [key for key in given if key not in KEYS]):
            raise ValueError(
                f"a judge has no setting {others[0]!r}, only {', '.join(KEYS)}. "
                "For several judges, give each a [judges.NAME] table"
            )
        return given

    @property
    def identity(self) -> list[Any]:
        """What makes it another judge, whose judgments are its own."""
        return [self.model, self.api_base, self.model_dump(mode="json")["options"], self.revision]
