"""An admission as a story sees it. This last layer adds what is written: reports and the summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, get_args

from chartaudit.synthetic.prose import QUOTE_MARK, Passage, file_note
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


class Admission(Treatments):
    has_summary = True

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

    @property
    def told(self) -> str:
        """All that has been written or billed so far."""
        passages = [*chain(*self.passages.values()), *(entry.passage for entry in self.entries)]
        return "\n".join([*(one.plain for one in passages), *(one.name for one in self.billed)])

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
        self.entries.append(Entry(kind, hour, Passage(self.dice.word(text), role), title, service))

    def carry(
        self, title: str, text: str, start: When = 0, end: When | None = None, *, role: str | None = None
    ) -> None:
        """A problem's line, copied into each progress note of the period. `role` marks the first copy."""
        until = self.end if end is None else self.hour(end)
        passage = Passage(self.dice.word(text), role)
        self.entries.append(Entry("progress", self.hour(start), passage, title, until=until))

    def daily(self, title: str, *lines: str, start: When = 0) -> None:
        """A problem's lines for one day's progress note after another, for as long as the stay lasts."""
        for hour, line in zip(self.every(24, start, self.end), lines, strict=False):
            self.note("progress", hour, line, title=title)

    def write(self, section: Section, text: str, *, role: str | None = None, replace: bool = False) -> None:
        """Add a passage to the discharge summary. `replace` drops what the background would put there.

        `[this|that]` picks a wording. With a role, the words between ** marks, or all, are quoted evidence.
        """
        self.passages[section].append(Passage(self.dice.word(text), role))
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

    def no_summary(self) -> None:
        self.has_summary = False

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
        time, dice = self.during(at), self.dice
        if ordered != "never":
            lead = max(0, self.hour(at) - dice.between(0.3, 2.5))
            self.order("Radiology", exam.order_subtype, lead if isinstance(ordered, str) else ordered)
        # Normal findings would contradict an abnormal impression.
        seen = dice.word(findings or ("" if impression else exam.findings))
        concluded = dice.word(impression or exam.impression)
        parts = {
            "EXAMINATION": exam.name,
            "INDICATION": f"___ year old with {dice.word(indication or self.complaint.lower())}",
            "TECHNIQUE": dice.word(exam.technique),
            "COMPARISON": dice.pick("None.", "None available.", "___."),
            "FINDINGS": seen and f"\n\n{seen}",
            "IMPRESSION": f"\n\n{concluded}",
        }
        text = "\n\n".join(f"{name}:  {words}" for name, words in parts.items() if words) + "\n"
        whole = Passage(text, role)
        row = file_note(
            self.record,
            "radiology",
            whole.plain,
            [whole if QUOTE_MARK in text else Passage(concluded, role)],
            hadm_id=self.hadm_id if (not self.in_ed(at) if linked is None else linked) else None,
            note_type="RR",
            charttime=time,
            storetime=after(time, dice.between(0.5, 4) if delay is None else delay),
        )
        self.row(
            "radiology_detail", note_id=row["note_id"], field_name="exam_name", field_value=exam.name,
            field_ordinal=1,
        )  # fmt: skip
        if summarised:
            self.write("results", f"{exam.name} ___\nIMPRESSION: {Passage(concluded).plain}")
        return row
