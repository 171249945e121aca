"""An overturner, as a spec declares it: a record that would make a verdict wrong if the chart had it."""

from chartaudit.study.answers import Frozen


class Overturner(Frozen):
    id: str
    record: str

    @property
    def title(self) -> str:
        return f"Never looked for {self.record}"
