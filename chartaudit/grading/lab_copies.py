"""Which laboratory result a row of the ICU flowsheet copies.

Items are paired by their names in MIMIC-IV's two dictionaries, and by agreeing in time and value wherever
the open demo has them. A bedside test, such as a finger-stick glucose, copies nothing.
"""

from chartaudit.chart.chart import Row

LAB_ITEMS: dict[int, tuple[int, ...]] = {
    229361: (52069,),  # Absolute Count - Basos
    229360: (52073,),  # Absolute Count - Eos
    229358: (51133, 52769, 53132),  # Absolute Count - Lymphs
    229359: (52074,),  # Absolute Count - Monos
    229357: (52075,),  # Absolute Count - Neuts
    229355: (52075,),  # Absolute Neutrophil Count
    227456: (50862, 53085),  # Albumin
    225612: (50863, 53086),  # Alkaline Phosphate
    220644: (50861,),  # ALT
    220580: (50866,),  # Ammonia
    220581: (50867, 53087),  # Amylase
    227073: (50868, 52500),  # Anion gap
    224828: (50802,),  # Arterial Base Excess
    220235: (50818,),  # Arterial CO2 Pressure
    220224: (50821,),  # Arterial O2 pressure
    220227: (50817,),  # Arterial O2 Saturation
    220587: (50878,),  # AST
    227446: (50963,),  # Brain Natiuretic Peptide (BNP)
    225624: (51006, 52647),  # BUN
    227444: (50889,),  # C Reactive Protein (CRP)
    225625: (50893,),  # Calcium non-ionized
    227686: (50817,),  # Central Venous O2% Sat
    220602: (50902, 52535),  # Chloride (serum)
    226536: (50806, 52434),  # Chloride (whole blood)
    220603: (50907,),  # Cholesterol
    225634: (50910,),  # CK (CPK)
    227445: (50911,),  # CK-MB
    225628: (50908,),  # CK-MB fraction (%)
    227463: (50909,),  # Cortisol
    220615: (50912, 52546),  # Creatinine (serum)
    229761: (52024,),  # Creatinine (whole blood)
    225636: (50915, 51196, 52551),  # D-Dimer
    229356: (52135,),  # Differential - Immature Granulocytes
    225637: (51143,),  # Differential-Atyps
    225638: (51144,),  # Differential-Bands
    225639: (51146,),  # Differential-Basos
    225640: (51200,),  # Differential-Eos
    225641: (51244, 51690),  # Differential-Lymphs
    225642: (51254,),  # Differential-Monos
    225643: (51256,),  # Differential-Neuts
    227440: (50917,),  # Digoxin
    225651: (50883,),  # Direct Bilirubin
    227468: (51214,),  # Fibrinogen
    227462: (50986,),  # FK506
    227448: (50929,),  # Gentamicin (Peak)
    227447: (50929,),  # Gentamicin (Random)
    227449: (50929,),  # Gentamicin (Trough)
    220621: (50809, 50931, 52569),  # Glucose (serum)
    226537: (50809, 50931, 52569),  # Glucose (whole blood)
    227443: (50882,),  # HCO3 (serum)
    220624: (50904,),  # HDL
    220545: (51221, 51638, 51639, 52028),  # Hematocrit (serum)
    226540: (50810,),  # Hematocrit (whole blood - calc)
    220228: (50811, 51222, 51640),  # Hemoglobin
    227467: (51237, 51675),  # INR
    225667: (50808, 51624),  # Ionized Calcium
    225668: (50813, 52442, 53154),  # Lactic Acid
    220632: (50954,),  # LDH
    225671: (50905,),  # LDL calculated
    227441: (50906,),  # LDL measured
    225672: (50956,),  # Lipase
    220635: (50960,),  # Magnesium
    225674: (50817,),  # Mixed Venous O2% Sat
    223830: (50820,),  # PH (Arterial)
    220734: (51094, 51491, 52730),  # PH (dipstick)
    220274: (50820,),  # PH (Venous)
    227460: (50966,),  # Phenobarbital
    227461: (50967,),  # Phenytoin (Dilantin)
    225677: (50970,),  # Phosphorous
    227457: (51265, 51704),  # Platelet Count
    227516: (50821,),  # PO2 (Mixed Venous)
    227442: (50971, 52610),  # Potassium (serum)
    227464: (50822, 52452),  # Potassium (whole blood)
    227465: (51274, 52921),  # Prothrombin time
    227466: (51275, 52923),  # PTT
    227470: (51288,),  # Sed Rate
    225684: (50964,),  # Serum Osmolality
    220645: (50983, 52623),  # Sodium (serum)
    226534: (50824, 52455),  # Sodium (whole blood)
    227471: (51498, 51994),  # Specific Gravity (urine)
    225698: (50804,),  # TCO2 (calc) Arterial
    223679: (50804,),  # TCO2 (calc) Venous
    227469: (51297, 52948),  # Thrombin
    227450: (50997,),  # Tobramycin (Peak)
    227451: (50997,),  # Tobramycin (Random)
    227452: (50997,),  # Tobramycin (Trough)
    225690: (50885, 53089),  # Total Bilirubin
    220650: (50976, 53096),  # Total Protein
    225693: (51000,),  # Triglyceride
    227429: (51003,),  # Troponin-T
    225695: (51007,),  # Uric Acid
    227453: (51009,),  # Vancomycin (Peak)
    227454: (51009,),  # Vancomycin (Random)
    227455: (51009,),  # Vancomycin (Trough)
    226062: (50818,),  # Venous CO2 Pressure
    226063: (50821,),  # Venous O2 Pressure
    220546: (51301, 51755, 51756),  # WBC
}


def is_copy(charted: Row, lab: Row) -> bool:
    """Whether both rows, which are of one time, give one value of one test."""
    same_test = lab["itemid"] in LAB_ITEMS.get(charted["itemid"], ())
    return same_test and charted["valuenum"] is not None and charted["valuenum"] == lab["valuenum"]
