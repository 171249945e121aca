"""Orders for nursing care, diet and therapy, a few of which are cancelled."""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.physiology import Body
from chartaudit.synthetic.noise import luck

ON_ADMISSION = (
    ("General Care", "Vitals/Monitoring"), ("General Care", "Activity"), ("IV therapy", "IV access"),
    ("Nutrition", "Diet Order"), ("General Care", "Other"),
)  # fmt: skip
LATER = (
    *ON_ADMISSION, ("General Care", "Other"), ("General Care", "Telemetry"), ("Consults", "Physical Therapy"),
    ("Nutrition", "Nutrition consult"), ("IV therapy", "IV access request"), ("Cardiology", "ECG"),
    ("General Care", "Therapeutic devices/DVT/Prophylaxis"), ("General Care", "Precautions"), ("Lab", None),
)  # fmt: skip
CANCELLED = 0.15


def add_orders(a: Admission, body: Body) -> None:
    if not a.silent("orders", a.admitted):
        a.order("ADT orders", "Admit", a.admitted, {"Admit category": "Admit to inpatient"})
        for kind, subtype in ON_ADMISSION:
            a.order(kind, subtype, min(a.end, a.admitted + 0.3 * luck(a.admittime, 24)))
    for start in a.every(4, a.admitted, a.end - 4):
        hour = start + 4 * luck(a.at(start), 25)
        time = a.at(hour)
        kind, later = LATER[int(len(LATER) * luck(time, 26))]
        if a.silent("orders", hour) or (later and body.reserves(later)):
            continue
        order = a.order(kind, later, time)
        if luck(time, 28) < CANCELLED:
            cancelled = hour + 0.1 + 5 * luck(time, 27)
            if cancelled < a.end and not a.silent("orders", cancelled):
                a.cancel(order, cancelled)
    if not a.died and not a.silent("orders", a.end):
        written = max(a.admitted, a.end - 0.5 - 3 * luck(a.dischtime, 24))
        a.order("ADT orders", "Discharge", written, {"Discharge When": "Discharge Now"})
