"""A study's chartaudit.toml."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

import tomlkit
from pydantic import BeforeValidator, Field, ValidationError, ValidationInfo, field_validator, model_validator

from chartaudit.study import text as saved_text
from chartaudit.study.answers import Frozen
from chartaudit.study.cases import Covered
from chartaudit.study.declarations import ListKind, OwnWords, ValidationSettings
from chartaudit.study.errors import BadInput, explain, quoting_no_record
from chartaudit.study.files import write_atomically
from chartaudit.study.judges import JudgeSettings
from chartaudit.study.system_prompts import with_prompt
from chartaudit.study.systems import BUILT_IN_SYSTEMS, FIRST_LOOK, MEMBER_PREFIX, SystemSettings

MAX_CASES_PER_SCENARIO = 10_000
MAX_MEGABYTES = 1
MIN_PANEL = 3
SOURCE_KINDS = ("mimic", "fhir", "omop", "custom")
# A system's name becomes a folder and a partition key.
SYSTEM_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")

OneOrMore = Annotated[
    tuple[str, ...], BeforeValidator(lambda given: [given] if type(given) is str else given)
]


class DataSettings(Frozen):
    mimic: OneOrMore = ()
    fhir: OneOrMore = ()
    omop: OneOrMore = ()
    custom: OneOrMore = ()
    timezone: str | None = None

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            # An abbreviation such as EST names a zone with no summer time.
            if name == "UTC" or ("/" in name and ZoneInfo(name)):
                return name
        except (KeyError, ValueError, OSError):
            pass
        raise ValueError('give a zone by its place, such as "America/New_York", or "UTC"')

    @model_validator(mode="after")
    def _is_one_source(self) -> Self:
        if len(given := [kind for kind in SOURCE_KINDS if getattr(self, kind)]) > 1:
            raise ValueError(f"a study has one source, so give only one of {' and '.join(given)}")
        if self.timezone and self.mimic:
            raise ValueError("timezone is for fhir, omop and custom. MIMIC-IV's times are clock times")
        return self

    @property
    def kind(self) -> str | None:
        """None for the synthetic hospital."""
        return next((kind for kind in SOURCE_KINDS if getattr(self, kind)), None)

    @property
    def folders(self) -> tuple[str, ...]:
        return self.mimic or self.fhir or self.omop or self.custom

    @property
    def adapted(self) -> bool:
        return bool(self.folders and not self.mimic)


class SyntheticSettings(Frozen):
    seed: int = Field(0, ge=0, lt=2**63)
    difficulty: Literal["hard", "basic"] = "hard"


class CaseSettings(Frozen):
    per_scenario: int = Field(30, ge=1, le=MAX_CASES_PER_SCENARIO)
    scenarios: OneOrMore | None = Field(None, min_length=1)
    sampling: Literal["stratified", "natural"] = "stratified"
    rule_on_all: bool = False
    """Whether a large source's rules decide every candidate, and not only a pool of them."""
    cohort_file: str | None = Field(None, min_length=1)
    cohort_ids: str | None = Field(None, min_length=1)
    list_is: ListKind | dict[str, ListKind] = "chosen"
    """What every list of cases is, or each scenario's."""
    labels: OwnWords = {}
    twins: bool = False
    split: Covered = "both"
    only: tuple[str, ...] = ()
    """The ids that `run --case` names. No file may set it, since chosen cases must not pass for a sample."""

    @model_validator(mode="after")
    def _ids_need_a_file(self) -> Self:
        if self.cohort_ids and not self.cohort_file:
            raise ValueError("cohort_ids needs cohort_file")
        return self


class PrivacySettings(Frozen):
    approved_endpoints: OneOrMore = ()


class BudgetSettings(Frozen):
    cap_name: ClassVar[str] = "budget.max_run_usd"
    max_run_usd: float | None = Field(None, gt=0)


class ScheduleBudget(BudgetSettings):
    cap_name = "schedule.max_usd"


class ScheduleSettings(Frozen):
    cron: str = "0 * * * *"
    timezone: str = "UTC"
    call_models: bool = False
    max_usd: float | None = Field(None, gt=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _models_need_a_cap(self) -> Self:
        if self.call_models and not self.max_usd:
            raise ValueError("call_models needs max_usd, the most that one refresh may spend")
        return self


class MonitorBudget(BudgetSettings):
    cap_name = "monitor.max_usd"


class MonitorSettings(Frozen):
    data: OneOrMore = ()
    """The folders of the newest export, where those under [data] hold only the validation's."""
    systems: OneOrMore = ()
    scenarios: OneOrMore = ()
    spot_check_share: float = Field(0.1, ge=0.01, le=1)
    return_days: int = Field(21, ge=0, le=90)
    cron: str = "0 6 15 * *"
    max_usd: float | None = Field(None, gt=0, allow_inf_nan=False)


class ClusterSettings(Frozen):
    """The names of variables, since the addresses hold passwords."""

    postgres_url_env: str = "CHARTAUDIT_POSTGRES_URL"
    redis_url_env: str = "CHARTAUDIT_REDIS_URL"

    @field_validator("postgres_url_env", "redis_url_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise ValueError("give the name of an environment variable, and put the address in that")
        return name


class DelegationSettings(Frozen):
    target_error: float = Field(0.05, ge=0.0001, le=0.5)


class Settings(Frozen):
    data: DataSettings = DataSettings()
    synthetic: SyntheticSettings = SyntheticSettings()
    cases: CaseSettings = CaseSettings()
    systems: dict[str, SystemSettings] = {}
    panel: dict[str, SystemSettings] = {}
    judge: JudgeSettings | None = None
    judges: dict[str, JudgeSettings] = {}
    privacy: PrivacySettings = PrivacySettings()
    budget: BudgetSettings = BudgetSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    monitor: MonitorSettings = MonitorSettings()
    cluster: ClusterSettings | None = None
    delegation: DelegationSettings = DelegationSettings()
    validation: ValidationSettings = ValidationSettings()

    @field_validator("cases")
    @classmethod
    def _cases_are_not_chosen(cls, cases: CaseSettings) -> CaseSettings:
        if cases.only:
            raise ValueError("only is no setting. To run one case, give `chartaudit run --case ID`")
        return cases

    @field_validator("systems", "panel", "judges", mode="before")
    @classmethod
    def _dotted_names_are_quoted(cls, tables: Any, info: ValidationInfo) -> Any:
        for name, table in tables.items() if isinstance(tables, dict) else ():
            if dotted := _dotted_name(name, table):
                raise ValueError(
                    f'TOML splits a name at each dot, so write [{info.field_name}."{dotted}"] with its quotes'
                )
        return tables

    @field_validator("systems", "panel")
    @classmethod
    def _names_are_plain(cls, systems: dict[str, SystemSettings]) -> dict[str, SystemSettings]:
        for name in systems:
            if name in BUILT_IN_SYSTEMS:
                raise ValueError(f"{name} is a built-in system; choose another name")
            if not SYSTEM_NAME.fullmatch(name):
                raise ValueError(f"{name!r} must be up to 64 letters, digits, dots, hyphens or underscores")
        return systems

    @field_validator("panel")
    @classmethod
    def _panel_has_a_majority(cls, panel: dict[str, SystemSettings]) -> dict[str, SystemSettings]:
        if 0 < len(panel) < MIN_PANEL:
            raise ValueError(f"a panel needs at least {MIN_PANEL} members, and this one has {len(panel)}")
        if any(member.outside for member in panel.values()):
            raise ValueError("an outside system cannot sit on the panel")
        return panel

    @property
    def members(self) -> dict[str, SystemSettings]:
        """The panel, by the names that its attempts are kept under."""
        return {MEMBER_PREFIX + name: member for name, member in self.panel.items()}

    @property
    def paid(self) -> dict[str, SystemSettings]:
        """Everything that a sweep can run, but for the built-in systems."""
        return {name: one for name, one in self.systems.items() if not one.outside} | self.members

    @property
    def outside(self) -> dict[str, SystemSettings]:
        """The systems that come to take the test, and that no run starts."""
        return {name: system for name, system in self.systems.items() if system.outside}

    @model_validator(mode="after")
    def _judges_differ(self) -> Self:
        if self.judge and self.judges:
            raise ValueError("give [judge] for one judge or [judges.NAME] for several, not both")
        identities = [judge.identity for judge in self.judges.values()]
        for name, judge in self.judges.items():
            if not SYSTEM_NAME.fullmatch(name):
                raise ValueError(f"{name!r} must be up to 64 letters, digits, dots, hyphens or underscores")
            if identities.count(judge.identity) > 1:
                raise ValueError(
                    f"judges.{name} is the same as another. To ask it twice, give one a revision"
                )
        return self

    @model_validator(mode="after")
    def _new_records_have_a_format(self) -> Self:
        if self.monitor.data and not self.data.folders:
            raise ValueError("monitor.data needs [data], since it is read in the same format")
        return self

    @property
    def all_judges(self) -> dict[str, JudgeSettings]:
        return {"judge": self.judge} if self.judge else self.judges

    @property
    def built_ins(self) -> list[str]:
        """Only a story says what a chart's obvious source suggests, so real records have no first-look."""
        return [name for name in BUILT_IN_SYSTEMS if name != FIRST_LOOK or not self.data.folders]

    @property
    def system_names(self) -> list[str]:
        return [*self.built_ins, *self.systems]

    def under_schedule(self) -> Self:
        return self._capped(ScheduleBudget(max_run_usd=self.schedule.max_usd))

    def under_monitor(self) -> Self:
        return self._capped(MonitorBudget(max_run_usd=self.monitor.max_usd))

    def _capped(self, budget: BudgetSettings) -> Self:
        """With the lower of the two caps as the run's."""
        cap, own = budget.max_run_usd, self.budget.max_run_usd
        return self.model_copy(update={"budget": budget}) if cap and (not own or cap < own) else self


def _dotted_name(name: str, table: Any) -> str | None:
    """The whole name, where [systems.qwen2.5] has made a table `5` inside the system `qwen2`."""
    for key, inner in table.items() if isinstance(table, dict) else ():
        if isinstance(inner, dict) and key not in JudgeSettings.model_fields:
            if inner.keys() & {"model", "command", "outside"}:
                return f"{name}.{key}"
            if deeper := _dotted_name(f"{name}.{key}", inner):
                return deeper
    return None


@quoting_no_record()
def parse_settings(text: str, path: Path) -> Settings:
    try:
        settings = Settings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        raise BadInput(f"{path}: {explain(error, unknown='unknown setting')}") from None
    tables = {"systems": settings.systems, "panel": settings.panel}
    prompted = {
        table: {name: with_prompt(one, path.parent, f"{path}: {table}.{name}") for name, one in named.items()}
        for table, named in tables.items()
    }
    return settings.model_copy(update=prompted)


@quoting_no_record()
def read_text(path: Path) -> str:
    return saved_text.read_text(path, MAX_MEGABYTES) if path.exists() else ""


def edited(path: Path, changes: dict[tuple[str, ...], Any]) -> str:
    """The file's text with these keys set. The user's comments and layout stay."""
    text = read_text(path)
    parse_settings(text, path)
    document = tomlkit.parse(text)
    for (*tables, key), value in changes.items():
        place: Any = document
        for depth, table in enumerate(tables, 1):
            place = place.setdefault(table, tomlkit.table(is_super_table=depth < len(tables)))
        place[key] = value
    return tomlkit.dumps(document)


def save_settings(path: Path, text: str) -> None:
    parse_settings(text, path)
    write_atomically(path, text.encode())
