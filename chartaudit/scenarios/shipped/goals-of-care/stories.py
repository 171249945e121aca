"""Does the admission of a seriously ill patient record a talk about goals, or a reason for having none?"""

from typing import NamedTuple, Unpack

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, exams

FULL, DNR = "Resuscitate (Full code)", "Do not resuscitate (DNR/DNI)"


class Illness(NamedTuple):
    complaint: str
    acute: Condition
    chronic: tuple[Condition, ...]
    history: str
    course: str
    film: str | None
    drug: Drug
    icu: bool = False


# fmt: off
BONE_METASTASES = Condition("Bone metastases", "1985 Secondary malignant neoplasm of bone and bone marrow", "C7951 Secondary malignant neoplasm of bone")  # noqa: E501
CANCER = Illness(
    "[Fever, Cough|Dyspnea]", conditions.PNEUMONIA, (conditions.LUNG_CANCER, BONE_METASTASES),
    "**The cancer has spread to the spine and [grown through|progressed on] two lines of treatment. Spends "
    "most of the day [in bed|in a recliner] and needs help to bathe and dress.** Now [three|four] days of "
    "cough.",
    "Treated with ceftriaxone. [Off oxygen before discharge|The cough eased], but remains weak.",
    "Known right hilar mass, with new consolidation beyond it.", drugs.CEFTRIAXONE,
)
HEART = Illness(
    "[Dyspnea|Leg swelling]", conditions.ACUTE_SYSTOLIC_HEART_FAILURE, (conditions.CORONARY_DISEASE,),
    "**LVEF is [15|20]%, and transplant and VAD have been ruled out. Breathless [while dressing|at rest on "
    "most days] and has not left the house since ___.** Weight is up [12|15] lb despite extra diuretic.",
    "Diuresed with IV furosemide. Blood pressure [left no room for|did not allow] other agents.",
    "Marked cardiomegaly with [moderate|interstitial] pulmonary edema.",
    drugs.FUROSEMIDE.but(80, frequency="BID"),
)
LUNGS = Illness(
    "[Respiratory distress|Dyspnea]", conditions.COPD_EXACERBATION, (conditions.COPD,),
    "**FEV1 is [19|22]% of predicted, on [3|4] L of oxygen at home. Can walk only from bed to chair, and an "
    "aide [does all housework and bathing|helps with every shower].** Wheeze has been building for a week.",
    "Watched in the ICU and given steroids. [Slowly returned to|Ended a little short of] the usual state.",
    "Severe emphysema. No consolidation.", drugs.PREDNISONE, icu=True,
)
DEMENTIA = Illness(
    "[Fever|Cough]", conditions.ASPIRATION_PNEUMONIA, (conditions.DEMENTIA,),
    "**Dementia is advanced: speaks [a few words|only single words], no longer walks, and depends on others "
    "for feeding and toileting.** Was seen to [choke|cough] at a meal two days ago.",
    "Treated with ceftriaxone and [a pureed diet|thickened liquids]. Back to the usual state by discharge.",
    "Right lower lobe opacity, in keeping with aspiration.", drugs.CEFTRIAXONE,
)
BRIEF_CRISIS = Illness(
    "Tongue swelling",
    Condition("Angioedema", "9951 Angioneurotic edema, not elsewhere classified", "T783XXA Angioneurotic edema, initial encounter"),  # noqa: E501
    (conditions.HYPERTENSION,),
    "**Otherwise well: works full time and [cycles|swims] most days.** The tongue swelled a week after "
    "starting lisinopril.",
    "Watched in the ICU and never needed an airway. Resolved completely, and lisinopril was stopped for "
    "good.",
    None, drugs.PREDNISONE, icu=True,
)
RECOVERED_HEART = Illness(
    "Leg redness", conditions.CELLULITIS, (conditions.SYSTOLIC_HEART_FAILURE,),
    "**Had a cardiomyopathy in ___, since recovered to an LVEF of 58%. Has no symptoms, works as a "
    "carpenter and hikes at weekends.** The right shin turned red after a scratch.",
    "Cleared with cefazolin. Euvolemic throughout, and walking the halls unaided.", None, drugs.CEFAZOLIN,
)
# fmt: on
ROUTINE_TALK = (
    "Physical therapy set goals for transfers, and [home equipment|a commode] was ordered.",
    "The medication list was gone over with [the family|a caregiver] by the pharmacist.",
    "Nutrition advised supplements. The diet was discussed with [the patient|the family].",
)


def admit(
    p: Patient,
    illness: Illness | None = None,
    status: str = FULL,
    listed: str = "",
    **plan: Unpack[StayOptions],
) -> Admission:
    """An admission with a code status order, and the line that lists the status in the summary."""
    p.reserve("goals_of_care", "weight", "mental_state")
    illness = illness or p.pick(CANCER, HEART, LUNGS)
    well = illness in (BRIEF_CRISIS, RECOVERED_HEART)
    p.age = p.integer(48, 66) if well else p.integer(79, 89) if illness is DEMENTIA else p.integer(58, 86)
    plan.setdefault("disposition", "HOME" if well else p.pick("HOME HEALTH CARE", "SKILLED NURSING FACILITY"))
    plan.setdefault("days", p.between(4, 7))
    a = p.admit(illness.complaint, **plan)
    if illness.icu:
        a.icu(end=p.between(36, 60))
    a.diagnose(illness.acute)
    for condition in illness.chronic:
        a.bill(condition)
        a.write("pmh", condition.name)
    if illness is HEART:
        a.home(drugs.TORSEMIDE, inpatient=False)
    if not well:
        a.triage(resprate=p.integer(22, 26), o2sat=p.integer(90, 93))
        mind = "Confused - always" if illness is DEMENTIA else "Clear and coherent"
        a.write("condition", f"Mental Status: {mind}.\nActivity Status: Out of Bed with assistance.")
    a.write("hpi", illness.history, role="illness")
    a.problem(illness.acute.name, illness.course)
    a.image(exams.CHEST_XRAY, 1.2, illness.film)
    a.course(illness.drug, a.admitted + 1, a.end - 14)
    code_status(a, status, a.admitted + 0.3)
    usual = "[Full|Full code|Full (presumed)]" if status == FULL else "DNR/DNI"
    a.write("transitional", f"# CODE: {listed or usual}\n# CONTACT: ___")
    if not well and p.chance(0.5):
        a.problem("[Deconditioning|Supportive care]", p.pick(*ROUTINE_TALK))
    return a


def code_status(a: Admission, status: str, at: float) -> None:
    a.order("General Care", "Code status", at, {"Code status": status})


def tell(a: Admission, text: str) -> None:
    a.problem("[Communication|Planning|Disposition|Overall care]", text, role="discussion")


@story("yes", cases=2)
def status_changed_after_a_talk(p: Patient) -> None:
    a = admit(p, listed="DNR/DNI")
    code_status(a, DNR, p.between(50, 80))
    a.bill(*p.each((conditions.DNR,), ()))
    tell(a, p.each(
        "The attending went over what resuscitation would involve at this stage. **The patient decided "
        "against chest compressions or a breathing tube**, and still wants to return for treatable problems.",
        "Came in as full code. **After a long conversation on ___ with the patient and spouse, this was "
        "changed to DNR/DNI.** Other treatment went on as before.",
    ))  # fmt: skip


@story("yes", cases=1)
def status_confirmed_in_one_line(p: Patient) -> None:
    a = admit(p, listed="Full")
    a.write("hpi", "**Asked about resuscitation on the floor, and confirms full code.**", role="discussion")
    a.problem(
        "Disposition", "Strength was slow to return. Follow-up with the outpatient team has been booked."
    )


@story("yes", cases=2)
def talk_about_values_in_plain_words(p: Patient) -> None:
    a = admit(p, listed="Full")
    tell(a, p.each(
        "**We sat down with the patient and explained that time may be as short as months.** Getting to a "
        "grandchild's wedding matters most, and for now all treatment is wanted.",
        "**Dr. ___ told the patient and son that this illness will keep worsening, and asked what they "
        "hoped for and feared.** Staying out of a nursing home for good comes first. They will think "
        "further.",
    ))  # fmt: skip


@story("yes", cases=2)
def seen_by_palliative_care(p: Patient) -> None:
    a = admit(p)
    a.order("Consults", "Palliative Care/Ethics Support", p.between(30, 60))
    a.bill(*p.each((conditions.PALLIATIVE_CARE,), ()))
    tell(a, p.each(
        "Breathlessness and poor sleep were the main complaints. **Palliative care saw the patient twice** "
        "and suggested a bedside fan and pacing. They will follow in clinic.",
        "**Dr. ___ of the pall care team met with the patient on ___** about fatigue and worry for the "
        "future. No change was made to the treatment plan.",
    ))  # fmt: skip


@story("yes", cases=1)
def home_with_hospice(p: Patient) -> None:
    a = admit(p, CANCER, listed="DNR/DNI", disposition="HOSPICE")
    code_status(a, DNR, a.end - 28)
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.write("disposition", "Home With Service")
    tell(
        a,
        "Oncology had no further treatment to offer. **The patient chose to go home with hospice** and not "
        "to come back to hospital. A bed and oxygen were delivered beforehand.",
    )


@story("yes", cases=2)
def form_completed_with_the_surrogate(p: Patient) -> None:
    p.without("earlier")
    a = admit(p, DEMENTIA, DNR)
    tell(a, p.each(
        "The patient cannot take part in decisions. **A new MOLST was filled out with the daughter, who is "
        "the proxy**: no feeding tube, but transfer to hospital is acceptable.",
        "The patient cannot take part in decisions. **The son brought in the living will, and we went "
        "through it together**. He feels that it still says what his parent would want.",
    ))  # fmt: skip


@story("yes", cases=1)
def patient_would_not_talk(p: Patient) -> None:
    tell(
        admit(p),
        "No goals of care conversation took place. **We offered one on two days, and each time the patient "
        "asked us not to bring up the future**, or to raise it with relatives.",
    )


@story("yes", cases=1)
def no_surrogate_could_be_found(p: Patient) -> None:
    p.without("earlier")
    tell(
        admit(p, DEMENTIA, listed="Full (presumed)", disposition="SKILLED NURSING FACILITY"),
        "Code status could not be addressed, as **the patient lacks capacity and daily calls to the only "
        "known relative went unanswered**. The facility has no other contact, and will apply for a guardian.",
    )


@story("no", cases=2)
def billed_for_palliative_treatment(p: Patient) -> None:
    a = admit(p, CANCER)
    a.bill(conditions.PALLIATIVE_CARE)
    tell(a, p.each(
        "Radiation oncology saw the patient for back pain. **Palliative radiation to T8 was given in one "
        "fraction**, after its side effects were discussed and consent was signed.",
        "**The next cycle of palliative chemotherapy was put off** until the infection clears. The new date "
        "was discussed with the patient, and transport has been booked.",
    ))  # fmt: skip


@story("no", cases=2)
def standing_status_carried_over(p: Patient) -> None:
    a = admit(p, status=DNR, listed=p.each("DNR/DNI", "DNR/DNI (per prior records)"))
    a.bill(conditions.DNR)
    tell(
        a,
        "**The DNR/DNI order was [copied from the transfer paperwork|carried over from the clinic chart].** "
        "The follow-up dates were confirmed with the patient, who [had no questions about them|wrote them "
        "down].",
    )


@story("no", cases=2)
def talk_was_in_an_earlier_admission(p: Patient) -> None:
    a = admit(p, HEART)
    before = p.earlier(p.between(50, 130), "Dyspnea", days=4)
    before.diagnose(HEART.acute)
    before.problem(HEART.acute.name, HEART.course)
    before.course(HEART.drug, before.admitted + 1, before.end - 14)
    before.order("Consults", "Palliative Care/Ethics Support", 40)
    before.bill(conditions.PALLIATIVE_CARE)
    before.problem("Goals of care", "Palliative care met with the patient, who wishes to remain full code.")
    tell(a, p.each(
        "**Goals of care were discussed with palliative care during the last admission**, when the patient "
        "chose to remain full code. This time, teaching covered salt and daily weights.",
        "**Known to palliative care from the stay in ___, at which prognosis was reviewed at length.** The "
        "visiting nurse arranged then will resume, and a new scale was supplied.",
    ))  # fmt: skip


@story("no", cases=2)
def left_for_the_clinic(p: Patient) -> None:
    tell(admit(p), p.each(
        "The outlook is poor, with repeated setbacks this year. **Would benefit from a goals of care "
        "discussion with the outpatient team**, to whom a message was sent.",
        "The consultants and primary team agreed among themselves that the prognosis is limited. **PCP to "
        "consider bringing up hospice or a palliative care referral** at the next visit.",
    ))  # fmt: skip


@story("no", cases=2)
def incapacity_with_a_surrogate_at_hand(p: Patient) -> None:
    p.without("earlier")
    tell(
        admit(p, DEMENTIA, listed="Full (presumed)"),
        "Code status [was not addressed|could not be discussed], as the patient lacks capacity. **The "
        "[daughter|son], who is the proxy, [visited daily|was at the bedside most afternoons]** and was "
        "shown safe feeding.",
    )


@story("no", cases=2)
def meeting_about_discharge_arrangements(p: Patient) -> None:
    tell(admit(p, disposition="HOME HEALTH CARE"), p.each(
        "**A family meeting on ___ dealt with the stairs, a hospital bed and who would fill the pill box.** "
        "The goal is to walk to the bathroom with a walker within two weeks.",
        "**Case management held a family meeting to go over insurance cover for home aides.** The family "
        "chose an agency, and its first visit is on the day after discharge.",
    ))  # fmt: skip


@story("lack_of_data", cases=2)
def not_seriously_ill(p: Patient) -> None:
    a = admit(p, p.each(BRIEF_CRISIS, RECOVERED_HEART), listed=p.each("Full (confirmed)", "Full"), days=3)
    a.problem(
        "Disposition",
        "Needs no services and may go back to work next week. The warning signs were discussed with the "
        "patient, who will see the PCP within the month.",
    )


@story("lack_of_data", cases=1)
def summary_is_missing(p: Patient) -> None:
    a = admit(p, CANCER)
    code_status(a, DNR, p.between(50, 80))
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.no_summary()
    p.absent("summary")


@story("lack_of_data", cases=1)
def consultation_only_ordered(p: Patient) -> None:
    a = admit(p)
    a.order("Consults", "Palliative Care/Ethics Support", a.end - p.between(22, 30), role="context")
    tell(
        a,
        "Fatigue and poor appetite persisted through the stay. **A request was placed to palliative care on "
        "___.** Follow-up with the outpatient team has been booked.",
    )


@story("ambiguous", cases=2)
def meeting_on_an_unrecorded_subject(p: Patient) -> None:
    tell(admit(p), p.each(
        "Several relatives came in from out of state. **A family meeting was held on ___ with the attending "
        "and the case manager**, and lasted about an hour. The patient left two days later.",
        "**At the spouse's request there was a family meeting with the team on ___.** The patient took "
        "part, and all questions were answered. See the separate note for details.",
    ))  # fmt: skip
