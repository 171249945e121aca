"""Columns whose names say that they tell who a patient is, or how to reach them."""

import re

PERSON = "pat|patient|person|member|guarantor|contact|kin|proxy|spouse|mother|father"
IDENTIFYING = re.compile(
    rf"(^|_)(({PERSON}|first|last|middle|maiden|given|family|full|sur|nick|preferred|legal|f|l)_?name"
    r"|name_(first|last|middle)|addr|address\d?|add_line|street|city|county|zip|zipcode|postal|postcode"
    r"|\w*phone\w*|tel|telecom|mobile|fax|e_?mail\w*|ssn|social_security|passport|drivers|lat|lon)(_|$)"
)
IN_A_TABLE_OF_PEOPLE = ("name", "first", "last", "middle", "maiden", "given", "family", "cell", "birthplace")


def is_identifying(table: str, column: str) -> bool:
    of_people = re.search(rf"(^|_)({PERSON}|people|demographic)s?(_|$)", table)
    return bool(IDENTIFYING.search(column) or (of_people and column in IN_A_TABLE_OF_PEOPLE))
