"""The physical examination, which follows the illnesses and keeps off the reserved topics."""

# ruff: noqa: E501
from chartaudit.synthetic.notes import facts
from chartaudit.synthetic.notes.pen import Pen
from chartaudit.synthetic.prose import Passage

# fmt: off
USUAL = {
    "GEN": ("@able @vital_signs @goals_of_care [Sitting up in bed|Lying in bed|Propped on pillows|Resting], [no distress|tired-looking|conversant|comfortable]",
            "@icu [In bed|Supine, head of bed raised|Semi-recumbent], on [the monitor|telemetry|full monitoring]",
            "@ward [Examined in bed|Seen at the bedside|In bed], [appears stated age|in a hospital gown|looks {his} age]"),
    "HEENT": ("@liver @sodium @blood [Sclerae anicteric|No icterus|Conjunctivae pink], [moist mucous membranes|mouth moist|oropharynx clear]",
              "[Oropharynx without lesions|No oral ulcers|No thrush], [fair dentition|nares patent|tongue without coating]"),
    "NECK": ("@heart_failure [JVP not raised|JVP <6-8> cm|Neck veins flat], [no nodes|trachea midline|no goiter]",
             "[Trachea midline|No cervical nodes|No thyromegaly][, no masses||, no supraclavicular nodes]"),
    "CV": ("@rhythm @heart_failure [Regular|Regular rhythm|RRR], [normal S1 and S2|no murmur or rub|no gallop][, radial pulses 2+||, no heave]",),
    "LUNGS": ("@heart_failure @infection @life_support [Clear bilaterally|Clear to auscultation|Good air entry], [no wheeze|no crackles or wheeze|a little quiet at the bases]",),
    "ABD": ("@liver @bowels @infection [Soft, nontender|Soft and not distended|Nontender throughout], [bowel sounds present|no guarding|no organomegaly|no masses]",),
    "EXT": ("@heart_failure @clots @arteries [Warm, no edema|No ankle edema|Calves soft], [pedal pulses palpable|no clubbing|no cyanosis]",
            "[No clubbing|No joint effusions|No synovitis of the hands][| or deformity|, nails normal]"),
    "SKIN": ("@infection @liver [No rash|Warm and dry|Intact], [no breakdown over the sacrum|heels intact|no ulcers]",),
    "NEURO": ("@able @arteries [Alert and oriented x3|Awake, answers appropriately|Alert, speech fluent], [moves all four limbs|face symmetric|no focal weakness|strength grossly full]",),
}
# A system, the codes that show in it, the topics that must be open, and the sign early and late.
SIGNS = (
    ("GEN", ("R65", "A41", "J96", "R57"), "@vital_signs @infection ", "[Ill-appearing|Looks unwell|Worn out and pale]", "[Tired|Looks weak|Fatigued]"),
    ("GEN", ("C", "E4", "R64"), "@goals_of_care @weight ", "[Thin|Chronically ill-appearing|Some temporal wasting]", ""),
    ("HEENT", ("K70", "K72", "K74", "K83"), "@liver ", "[Faint scleral icterus|Sclerae muddy|Slight icterus]", ""),
    ("HEENT", ("E86", "E101", "A08"), "@sodium @fluids ", "[Dry mucous membranes|Tongue dry|Lips cracked, mouth dry]", "[Mouth moist|Membranes less dry|Moist mucosa]"),
    ("HEENT", ("D5", "D6", "K92"), "@blood ", "[Pale conjunctivae|Conjunctival pallor|Mild pallor]", ""),
    ("HEENT", ("T78",), "@life_support ", "Tongue and lips swollen", "Swelling has gone down"),
    ("NECK", ("I5023", "I5033", "I5021", "I5031"), "@heart_failure ", "JVP [<12-15> cm|to the jaw at 45 degrees|raised, about <12-14> cm]", "JVP [<8-10> cm|just above the clavicle|lower, about <8-9> cm]"),
    ("CV", ("I48",), "@rhythm ", "[Irregularly irregular|Irregular rhythm|Irregular], [no murmur|variable S1|no rub]", ""),
    ("CV", ("I50", "I42", "I35"), "@heart_failure @rhythm ", "[Regular|RRR], [soft systolic murmur|2/6 systolic murmur|quiet systolic murmur]", ""),
    ("LUNGS", ("I5023", "I5033", "I5021", "I5031"), "@heart_failure ", "Crackles [a third of the way up|at both bases|to the mid zones]", "[A few basal crackles|Nearly clear|Scant crackles at the bases]"),
    ("LUNGS", ("J1", "J69", "J9"), "@infection ", "[Coarse crackles|Rhonchi and crackles|Coarse breath sounds], [no wheeze|reduced air entry|no rub]", "[Fewer crackles|Scattered rhonchi|Better air entry]"),
    ("LUNGS", ("J441", "J45901"), "@life_support ", "[Diffuse expiratory wheeze|Tight, with wheeze throughout|Wheezy, long expiratory phase]", "[Faint end-expiratory wheeze|Moving more air|Occasional wheeze]"),
    ("LUNGS", ("J44", "J43", "C34"), "@goals_of_care @infection ", "[Distant breath sounds|Quiet throughout|Prolonged expiration]", ""),
    ("ABD", ("R18", "K7031", "K652"), "@liver ", "[Distended|Full in the flanks|Protuberant], [dull laterally|not tense|no guarding]", ""),
    ("ABD", ("K81", "K83", "K80"), "@infection @liver ", "[Tender in the right upper quadrant|RUQ tenderness|Tender under the right ribs], no rebound", "Soft, [mildly tender|less tender|barely tender]"),
    ("ABD", ("K85", "K57", "K35", "A0", "N10"), "@infection @bowels ", "Soft, [tender to deep palpation|uncomfortable on palpation|moderately tender], no rebound", "Soft, [less tender|minimal tenderness|no guarding]"),
    ("ABD", ("K56", "K590"), "@bowels ", "[Somewhat distended|Mildly distended and tympanitic|Full], no peritonism", "[Softer|Less distended|Soft]"),
    ("EXT", ("I5023", "I5033", "I5021", "I5031"), "@heart_failure ", "[2+|3+] pitting edema to the [knees|shins|thighs]", "[Trace|1+] ankle edema"),
    ("EXT", ("I50", "K70", "K74", "N185", "N186"), "@heart_failure @liver @kidney ", "[Trace|Slight|Minimal] edema at the ankles", ""),
    ("EXT", ("I82", "S7", "M255"), "@clots @falls @procedures ", "Distal pulses [palpable|present|intact]", ""),
    ("SKIN", ("L0",), "@infection ", "[Warm, tender erythema|Hot, red and tender area|Confluent erythema], border marked", "Erythema [receding from the marked line|fading|paler and smaller]"),
    ("SKIN", ("L", "B02", "B37"), "@infection ", "See the nursing skin assessment", ""),
)
# fmt: on
EARLY_HOURS = 48


def examination(pen: Pen, told: list[Passage], systems: int = len(USUAL)) -> list[str]:
    """A line for each of some systems. One that a passage begins with, as "LUNGS:", is the passage's."""
    dice = pen.dice("examination")
    chosen = sorted(USUAL, key=lambda name: dice.random() - (name in ("GEN", "CV", "LUNGS", "ABD")))[:systems]
    spoken = "\n" + "\n".join(passage.plain for passage in pen.a.passages["exam"])
    lines = []
    for system in USUAL:
        # Worded even if left out, so that a story's line changes no other.
        sign = pen.some(_signs(pen, system), 1, dice) if system in chosen else []
        lines += [passage.tagged for passage in told if passage.plain.startswith(f"{system}:")]
        if sign and f"\n{system}:" not in spoken:
            lines.append(f"{system}: {sign[0]}.")
    others = [passage.tagged for passage in told if passage.plain.split(":")[0] not in USUAL]
    return pen.mingled(lines, others)


def _signs(pen: Pen, system: str) -> tuple[str, ...]:
    if system == "ABD" and pen.a.operations:
        return ()
    for name, codes, topics, early, late in SIGNS:
        if name == system and pen.has(codes):
            mending = late and pen.hour > EARLY_HOURS and "living" in pen.allows
            return (topics + (late if mending else early),)
    return USUAL[system]


def with_vitals(pen: Pen, systems: int) -> list[str]:
    signs = facts.vitals(pen)
    return [signs and f"VS: {signs}", *examination(pen, [], systems)]
