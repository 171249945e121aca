"""Which laboratory result a row of the ICU flowsheet copies.

Items are paired by their names in MIMIC-IV's two dictionaries, and by agreeing in time and value wherever
the open demo has them. A bedside test, such as a finger-stick glucose, copies nothing.
"""

from chartaudit.chart.chart import Row
from chartaudit.chart.codes import FLOWSHEET_LABS


def is_copy(charted: Row, lab: Row) -> bool:
    """Whether both rows, which are of one time, give one value of one test."""
    same_test = lab["itemid"] in FLOWSHEET_LABS.get(charted["itemid"], ())
    return same_test and charted["valuenum"] is not None and charted["valuenum"] == lab["valuenum"]
