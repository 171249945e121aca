"""The stock wording of discharge summaries. None of it bears on a scenario or states a chartable fact."""

from chartaudit.synthetic.admission import Section

OPENINGS = (
    "___ [is a ___ year old|is a ___ y/o|is a ___] {person} [with a history of|with a background of|with] "
    "{history} who [presented with|presents with|was brought in with] {complaint}.",
    "___ {person} [with|with PMH of] {history}, [presenting with|here with|admitted with] {complaint}.",
)
EXAM = (
    "HEENT: [Oropharynx clear|No oral lesions|External ears normal]",
    "NECK: [Trachea midline|No lymphadenopathy|No thyromegaly]",
    "EXT: [No clubbing|No joint deformity|No clubbing or synovitis]",
)
CONDITION = (
    "Mental Status: Clear and coherent.\nLevel of Consciousness: Alert and interactive.\n"
    "Activity Status: Ambulatory - [Independent|Independent|requires assistance or aid (walker or cane)]."
)
GREETING = (
    "Dear ___,\n\n[It was a pleasure to care for you|Thank you for letting us care for you] at ___. "
    "[You came to the hospital because of|You were admitted with] {complaint}."
)
PADDING: tuple[tuple[Section, str], ...] = (
    (
        "hpi",
        "[History was gathered from|The account here draws on] the records available at the time of "
        "admission, together with the [referral paperwork|intake documentation] from ___. Earlier records "
        "from ___ were [requested|asked for] and are filed under the outside documents tab.",
    ),
    (
        "hpi",
        "[REVIEW OF SYSTEMS|ROS]: As above. [No|Nothing to suggest] change in hearing, ear pain, sore gums,"
        " hair loss or nail changes. [The remainder was non-contributory|Otherwise not revealing].",
    ),
    (
        "hpi",
        "There has been no recent [foreign travel|travel outside the region] and no new pets in the home. "
        "No occupational exposure to dusts or solvents is [known|reported]. Primary care is with Dr. ___ at"
        " ___.",
    ),
    ("pmh", "[Tonsillectomy in childhood|Wisdom teeth extracted ___|Remote wrist sprain]"),
    (
        "pmh",
        "[Seborrheic keratoses, followed by dermatology|Mild presbyopia, wears reading glasses|Tinea pedis,"
        " resolved]",
    ),
    (
        "family",
        "[Mother had cataracts and lived into her ___|Father had arthritis in later life]. [A sibling has "
        "seasonal allergies|An aunt had psoriasis|A cousin has eczema]. No other details are known.",
    ),
    (
        "course",
        "# [Dry skin|Xerosis]: [Noted over the shins and forearms|Mild, mainly of the heels and elbows], "
        "longstanding by report. This was [left to routine skin care|managed with routine nursing care] and"
        " needed no specific work-up during the stay.",
    ),
    (
        "course",
        "# [Dentition|Oral care]: [Some worn fillings were seen|A chipped molar, old by report, was seen] "
        "on examination. There was no sign of trouble from this, and mouth care was [provided|carried out] "
        "in the usual way.",
    ),
    (
        "course",
        "# Hearing: [Mild longstanding difficulty with high tones|Some cerumen in both canals] was "
        "[mentioned in the outpatient record|recorded in the past]. It had no bearing on this admission and"
        " was not [pursued|looked into] further.",
    ),
    (
        "course",
        "# [Nail changes|Onychomycosis]: Thickening of [both great toenails|several toenails], present for "
        "years according to the outpatient record. The surrounding skin was intact. No inpatient treatment "
        "was [needed|thought necessary].",
    ),
    (
        "course",
        "# Vision: Uses [reading glasses|bifocals], which were [brought in from home|kept at the bedside]. "
        "The last routine eye examination was in ___ at ___, and its report was not available to the team.",
    ),
    (
        "course",
        "# Outside records: Records from ___ were [received by fax|obtained] and reviewed by the team. They"
        " consisted [mostly|largely] of routine office visits and added nothing to the history given above."
        " Copies were sent for scanning.",
    ),
    (
        "course",
        "# Skin lesion: A [small, evenly pigmented nevus|soft, mobile lipoma] on the [upper back|left "
        "shoulder] is described in notes going back to ___ and [appeared unchanged|matched the earlier "
        "description]. It was not related to the presentation.",
    ),
    (
        "course",
        "# [Bunion|Hallux valgus]: [Right|Left]-sided and longstanding, with no overlying skin breakdown. "
        "Previously seen by podiatry at ___, who advised wider footwear. Not an active issue during this "
        "stay.",
    ),
    (
        "course",
        "# Immunizations: The outpatient record lists a tetanus booster in ___. The state registry [could "
        "not be reached|held no further entries], and the history in our system was left as it stood.",
    ),
    (
        "course",
        "# Belongings: Personal effects were [inventoried|listed] on arrival according to unit routine, and"
        " valuables were held by [security|the admitting office]. The inventory form is filed with the "
        "paper chart.",
    ),
    (
        "results",
        "[Selected results are shown|Only part of the laboratory record is reproduced here]. The complete "
        "set, with reference ranges and the laboratory's comments, is in the online medical record.",
    ),
    (
        "transitional",
        "- A copy of this summary [will be sent|is to be faxed] to the office of Dr. ___. Questions about "
        "the stay can be directed to the attending of record through the page operator at ___.",
    ),
    (
        "transitional",
        "- Images and full reports, where any exist, can be requested from medical records at ___ [during "
        "business hours|on weekdays], quoting the unit number at the top of this document.",
    ),
)
