"""An admission as a story sees it. This last layer adds what is written: notes, reports and the summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, get_args

from chartaudit.synthetic.prose import QUOTE_MARK, Passage
from chartaudit.synthetic.record import Row, after
from chartaudit.synthetic.stay import When
from chartaudit.synthetic.terms import Condition, Drug, Exam
from chartaudit.synthetic.treatments import Treatments

Section = Literal[
    "allergies", "complaint", "procedures", "hpi", "pmh", "social", "family", "exam", "discharge_exam",
    "results", "course", "transitional", "home_medications", "discharge_medications", "disposition",
    "diagnosis", "condition", "instructions", "followup",
]  # fmt: skip
Kind = Literal[
    "ed", "admission", "progress", "nursing", "consult", "procedure", "addendum", "pharmacy", "social work",
    "therapy",
]  # fmt: skip


@dataclass(frozen=True)
class Entry:
    """A passage that waits for its note."""

    kind: Kind
    hour: float
    passage: Passage
    title: str | None = None
    service: str | None = None
    until: float | None = None
    """The hour up to which progress notes copy it forward."""


@dataclass(frozen=True)
class Report:
    """A radiology report whose text is still to be written."""

    row: Row
    exam: Exam
    indication: str
    findings: str | None
    impression: str
    normal: bool
    role: str | None


class Admission(Treatments):
    has_summary = True
    has_notes = True

    @cached_property
    def passages(self) -> dict[Section, list[Passage]]:
        return {section: [] for section in get_args(Section)}

    @cached_property
    def replaced(self) -> set[Section]:
        return set()

    @cached_property
    def home_drugs(self) -> list[tuple[Drug, bool]]:
        """Each with whether the background gives it in hospital."""
        return []

    @cached_property
    def entries(self) -> list[Entry]:
        return []

    @cached_property
    def reports(self) -> list[Report]:
        return []

    @cached_property
    def rounds(self) -> list[float]:
        """The hours at which each day's progress note is written."""
        days = range(int(self.end / 24) + 2)
        hours = (self.clock(day, 8.5 + 3 * self.dice.roll("rounds", self.arrival, day)) for day in days)
        return [hour for hour in hours if self.admitted + 7 < hour < self.end - 0.5]

    def _worded(self, text: str, *key: object) -> str:
        """No other draw shifts a passage's wording, so siblings word alike what they share."""
        return self.dice.fork("wording", self.arrival, text, *key).word(text) if "|" in text else text

    @property
    def told(self) -> str:
        """All that has been written or billed so far."""
        passages = [*chain(*self.passages.values()), *(entry.passage for entry in self.entries)]
        words = [*(one.plain for one in passages), *(one.name for one in self.billed)]
        return "\n".join([*words, self.plan.get("location", "")])

    def note(
        self,
        kind: Kind,
        at: When,
        text: str,
        role: str | None = None,
        title: str | None = None,
        service: str | None = None,
    ) -> None:
        """Put a passage in the next note of this kind, which is written for it if none is due.

        `title` is the problem that it stands under, or a procedure's name. `service` is who was consulted.
        """
        if kind not in get_args(Kind):
            raise ValueError(f"{kind} is not one of {', '.join(get_args(Kind))}")
        hour = self.hour(self.during(at))
        self.entries.append(Entry(kind, hour, Passage(self._worded(text, hour), role), title, service))

    def carry(
        self, title: str, text: str, start: When = 0, end: When | None = None, *, role: str | None = None
    ) -> None:
        """A problem's line, copied into each progress note of the period. `role` marks every copy."""
        until = self.end if end is None else self.hour(end)
        passage = Passage(self._worded(text), role)
        self.entries.append(Entry("progress", self.hour(start), passage, title, until=until))

    def daily(self, title: str, *lines: str, start: When = 0) -> None:
        """A problem's lines for one day's progress note after another, for as long as the stay lasts."""
        first = self.hour(start)
        for hour, line in zip((hour for hour in self.rounds if hour >= first), lines, strict=False):
            self.note("progress", hour, line, title=title)

    def write(self, section: Section, text: str, *, role: str | None = None, replace: bool = False) -> None:
        """Add a passage to the discharge summary. `replace` drops what the background would put there.

        `[this|that]` picks a wording. With a role, the words between ** marks, or all, are quoted evidence.
        """
        self.passages[section].append(Passage(self._worded(text), role))
        if replace:
            self.replaced.add(section)

    def problem(self, title: str, text: str, *, role: str | None = None) -> None:
        """One problem of the hospital course."""
        if role and QUOTE_MARK not in text:
            text = f"{QUOTE_MARK}{text}{QUOTE_MARK}"
        self.write("course", f"# {title}: {text}", role=role)

    def diagnose(self, *conditions: Condition, role: str | None = None) -> None:
        """Billed, and listed as discharge diagnoses. `role` marks the codes."""
        self.bill(*conditions, role=role)
        for condition in conditions:
            self.write("diagnosis", condition.name)

    def no_summary(self, *, notes: bool = False) -> None:
        """The admission has no discharge summary, and no other note but radiology's unless `notes`."""
        self.has_summary, self.has_notes = False, notes

    def home(
        self,
        drug: Drug,
        *,
        inpatient: bool = True,
        discharge: bool = True,
        medrecon: bool = True,
        listed: bool = True,
        role: str | None = None,
    ) -> None:
        """A home drug: in medrecon, `listed` on admission, given as an inpatient and kept at discharge.

        `role` marks the medrecon row.
        """
        self.home_drugs.append((drug, inpatient))
        if medrecon and self.ed_stay_id:
            time = self.at(self.admitted / 2)
            self.row(
                "medrecon", role, stay_id=self.ed_stay_id, charttime=time, name=drug.name.lower(), etc_rn=1
            )
        if listed:
            self.write("home_medications", drug.sig)
        if discharge:
            self.discharge_on(drug)

    def discharge_on(self, drug: Drug, remark: str = "", *, role: str | None = None) -> None:
        """A line of the discharge list, with a remark such as "Duration: 5 Days"."""
        self.write("discharge_medications", f"{drug.sig} {remark}".strip(), role=role)

    def image(
        self,
        exam: Exam,
        at: When,
        impression: str | None = None,
        findings: str | None = None,
        *,
        indication: str | None = None,
        ordered: When | Literal["before", "never"] = "before",
        delay: float | None = None,
        linked: bool | None = None,
        summarised: bool = True,
        role: str | None = None,
    ) -> Row:
        """A radiology report and its order. It is normal unless an impression is given.

        `role` quotes the words between ** marks, or else the impression, which the summary repeats if
        `summarised`. In the emergency department the report has no hadm_id unless `linked`.
        """
        time = self.during(at)
        dice = self.dice.fork("image", exam.name, time)
        lead, wait = max(0, self.hour(at) - dice.between(0.3, 2.5)), dice.between(0.5, 4)
        if ordered != "never":
            self.order("Radiology", exam.order_subtype, lead if isinstance(ordered, str) else ordered)
        row = self.row(
            "radiology",
            note_id=self.record.draft_id("radiology"),
            hadm_id=self.hadm_id if (not self.in_ed(at) if linked is None else linked) else None,
            note_type="RR",
            charttime=time,
            storetime=after(time, wait if delay is None else delay),
        )
        why = self._worded(indication or self.complaint.lower(), time)
        concluded = self._worded(impression or exam.impression, time)
        seen = findings and self._worded(findings, time)
        self.reports.append(Report(row, exam, why, seen, concluded, not impression, role))
        self.row(
            "radiology_detail", note_id=row["note_id"], field_name="exam_name", field_value=exam.name,
            field_ordinal=1,
        )  # fmt: skip
        if summarised:
            self.write("results", f"{exam.name} ___\nIMPRESSION: {Passage(concluded).plain}")
        return row
