"""The discharge summary, in MIMIC-IV's layout, from the story's passages and the chart's own values."""

from functools import cache

from chartaudit.synthetic.admission import Section
from chartaudit.synthetic.notes import facts, history, plan
from chartaudit.synthetic.notes.abbreviations import abbreviated, formal
from chartaudit.synthetic.notes.doctors import service
from chartaudit.synthetic.notes.exam import examination, with_vitals
from chartaudit.synthetic.notes.pen import Pen, joined, part
from chartaudit.synthetic.problems.catalog import catalog

HEADINGS: dict[Section, str] = {
    "allergies": "Allergies",
    "complaint": "Chief Complaint",
    "procedures": "Major Surgical or Invasive Procedure",
    "hpi": "History of Present Illness",
    "pmh": "Past Medical History",
    "social": "Social History",
    "family": "Family History",
    "exam": "Physical Exam",
    "discharge_exam": "DISCHARGE EXAM",
    "results": "Pertinent Results",
    "course": "Brief Hospital Course",
    "transitional": "TRANSITIONAL ISSUES",
    "home_medications": "Medications on Admission",
    "discharge_medications": "Discharge Medications",
    "disposition": "Discharge Disposition",
    "diagnosis": "Discharge Diagnosis",
    "condition": "Discharge Condition",
    "instructions": "Discharge Instructions",
    "followup": "Followup Instructions",
}
PARAGRAPHS = ("hpi", "results", "course", "instructions")
DRUG_LISTS = ("home_medications", "discharge_medications")
FORMAL = (*DRUG_LISTS, "allergies", "results", "disposition", "condition", "instructions")
DISPOSITIONS = {
    "HOME": "Home",
    "HOME HEALTH CARE": "Home With Service",
    "DIED": "Expired",
    "AGAINST ADVICE": "Home",
}
CONDITION = (
    "@able Mental Status: Clear and coherent.\nLevel of Consciousness: Alert and interactive.",
    "@walks @home Activity Status: Ambulatory - [Independent|requires assistance or aid (walker or cane)].",
)
ADVICE = (
    "[Bring|Take|Carry] this [paper|sheet|letter] and your medicines to [each visit|your appointments].",
    "@walks [Build up your activity slowly|Walk a little more each day|Rest when you tire], and [expect to "
    "feel tired for <1-2> weeks or so|do not rush back to chores|avoid heavy lifting for now].",
    "@follow_up [See|Call|Book a visit with] your primary doctor [within|in the next] <7-14> days.",
    "[If you feel worse|If anything worries you|Should new symptoms appear], call ___ [at any hour|day or "
    "night|and ask for the doctor on call].",
)


def summary_text(pen: Pen) -> str:
    a = pen.a
    blocks = [
        " \nName:  ___                     Unit No:   ___",
        "Admission Date:  ___              Discharge Date:   ___",
        f"Date of Birth:  ___             Sex:   {pen.p.sex}",
        f"Service: {service(pen)}",
        "Attending: ___.",
    ]
    arrived = Pen(pen.p, a, "admission", a.admitted)
    for section, heading in HEADINGS.items():
        told = [passage.tagged for passage in a.passages[section]]
        lines = told if section in a.replaced else _section(pen, arrived, section, told)
        if body := joined(*lines, by="\n\n" if section in PARAGRAPHS else "\n"):
            blocks.append(
                formal(f"{heading}:\n{body}") if section in FORMAL else f"{formal(heading)}:\n{body}"
            )
    return "\n \n".join(blocks) + "\n"


def _section(pen: Pen, arrived: Pen, section: Section, told: list[str]) -> list[str]:
    a = pen.a
    match section:
        case "hpi":
            review = history.review(arrived)
            story = history.present_illness(arrived, told, 5)
            return [story, history.emergency_course(arrived), review and f"ROS: {review}"]
        case "pmh" | "transitional" | "followup":
            return sorted(told, key=pen.place) or ([] if section == "transitional" else ["___"])
        case "social":
            return told or [history.social(arrived) or "___"]
        case "family":
            return told or [history.family(arrived)]
        case "exam":
            signs = facts.vitals_line(a.triaged, 0)
            return [
                "ADMISSION EXAM:",
                signs and f"VS (triage): {signs}",
                *examination(arrived, a.passages["exam"]),
            ]
        case "discharge_exam":
            return told or (["Expired."] if a.died else with_vitals(pen, 6))
        case "results":
            found = facts.results(pen, 0)
            first, last = facts.lab_lines(found, 0, first=True), facts.lab_lines(found, 0)
            lasts = part("LAST LABS", *last) if last != first else ""
            others = part("OTHER LABS", *facts.other_labs(pen, a.end))
            return pen.mingled([part("ADMISSION LABS", *first), lasts, others], told)
        case "course":
            return _course(pen)
        case "discharge_medications" if a.died:
            return ["None"]
        case "home_medications" | "discharge_medications":
            return [f"{n}. {line}" for n, line in enumerate(sorted(told, key=pen.place), 1)] or ["None"]
        case "instructions":
            return told or ["___"] if a.died else _letter(pen, told)
        case _:
            return told or _unsaid(pen, section)


def _unsaid(pen: Pen, section: Section) -> list[str]:
    """What a short section says when the story is silent."""
    a = pen.a
    match section:
        case "allergies":
            return ["No Known Allergies / Adverse Drug Reactions"]
        case "complaint":
            return [a.complaint]
        case "procedures":
            return [procedure.name for procedure in a.operations] or ["___"]
        case "disposition":
            return [DISPOSITIONS.get(a.disposition, "Extended Care")]
        case "diagnosis":
            return [condition.name for condition in a.billed][:1]
        case _:
            return ["Expired"] if a.died else pen.some(CONDITION, 2) or ["___"]


@cache
def _titles_of(condition: str) -> frozenset[str]:
    """The headings under which the course may have it already."""
    known = [
        one.title for one in catalog().values() if one.chronic and condition in (c.name for c in one.history)
    ]
    return frozenset([condition, abbreviated(condition), *"|".join(t.strip("[]") for t in known).split("|")])


def _course(pen: Pen) -> list[str]:
    a, title = pen.a, ""
    problems: dict[str, str] = {}
    marked = set()
    for passage in a.passages["course"]:
        if passage.text.startswith("# ") and ": " in passage.text:
            title = passage.plain[2:].partition(": ")[0]
            again = problems.get(title)
            rest = passage.tagged.removeprefix(f"# {title}: ")
            problems[title] = f"{again} {rest}" if again else passage.tagged
        else:
            # A passage with no title goes on from the one before it.
            problems[title] = joined(problems.get(title, ""), passage.tagged, by="\n\n")
        if passage.role:
            marked.add(title)
    loose = problems.pop("", "")
    if trends := facts.lab_course(pen):
        problems["Labs"] = pen.word("# [Labs|Laboratory trends|Blood work]: ") + trends
    for name, line in history.long_standing(pen, "course"):
        if _titles_of(name).isdisjoint(problems):
            problems[name] = f"# {name}: {line}"
    days = max(1, (a.dischtime.date() - a.admittime.date()).days)
    stayed = (
        pen.word("[The stay lasted|In hospital for|Length of stay was] ") + f"{days} day{'s' * (days > 1)}"
    )
    opening = joined(facts.assessment(pen), f"{stayed}{', with time in the ICU' * bool(a.icu_stays)}.")
    ending = (
        pen.word("[Time of death was recorded|{He} was pronounced dead|Death was pronounced] ")
        + f"at {a.dischtime:%H:%M} on ___."
    )
    ordered = [problems[title] for title in plan.in_order(pen, problems, marked)]
    return [opening, *pen.mingled(ordered, [loose] * bool(loose)), ending if a.died else ""]


def _letter(pen: Pen, told: list[str]) -> list[str]:
    greeting = pen.word(
        "[It was a pleasure to care for you|Thank you for letting us look after you|We were glad to care for "
        "you] at ___. [You came to the hospital because of|You were admitted with|You came to us with] "
    )
    advice = " ".join(pen.mingled(pen.some(ADVICE, 3), told))
    return ["Dear {Mr}. ___,", f"{greeting}{facts.complaint(pen)}.", advice, "Your ___ team"]
