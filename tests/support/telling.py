"""Each synthetic patient is told once, and every kind of test notes meanwhile what it needs of them."""

import os
import pickle
import shutil
from unittest.mock import patch

from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.folder import Study
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic import batches
from chartaudit.synthetic.build import build_hospital
from chartaudit.synthetic.planted import planted_cases
from chartaudit.synthetic.story import CASES, USUAL, castings_of, tell
from tests.support.glances import Glances
from tests.support.sharing import made_once
from tests.support.survey import described

OTHER_CASES = int(os.environ.get("CHARTAUDIT_TEST_CASES", "10"))
"""A scenario, in the study of each other seed. The default seed's 30 are in the quick tests."""


class Tellings:
    """The first 30 patients of any scenario and seed. The flags say what will be asked about them."""

    def __init__(self, folder, *, survey, glances):
        self.folder, self.surveying, self.glancing = folder, survey, glances

    def tell(self, scenario, seed=USUAL.seed):
        """Returns the cache that holds them."""
        name = f"told-{scenario}-{seed}"
        made_once(self.folder, name, lambda: self._write(self.folder / name, scenario, seed))
        return self.folder / name

    def noted(self, kind, scenario, seed=USUAL.seed):
        return pickle.loads((self.tell(scenario, seed) / f"{kind}.pickle").read_bytes())

    def hand_over(self, root, scenarios, seed=USUAL.seed):
        """Put them into a study's cache, unless no other test has a use for them."""
        for scenario in scenarios if self.surveying or self.glancing else ():
            written = self.tell(scenario, seed) / "patients"
            shutil.copytree(written, Study.open(root).cache / "patients", dirs_exist_ok=True)

    def _write(self, cache, scenario, seed):
        settings, file = SyntheticSettings(seed=seed), story_file(load_specs()[scenario])
        usual, survey, glances = settings == USUAL, [], Glances()

        def telling(file, settings, casting):
            patient = tell(file, settings, casting)
            if self.surveying and usual:
                survey.append(described(casting, patient))
            if self.glancing:
                glances.look(casting, patient, comparing=usual)
            return patient

        written = CASES if usual else min(OTHER_CASES, CASES)
        shutil.rmtree(cache, ignore_errors=True)
        with patch.object(batches, "tell", telling):
            shutil.rmtree(build_hospital(cache, [file], settings=settings, cases={scenario: written}))
        planted_cases(cache, scenario)  # Raises if a story cannot be told.
        with collecting_seldom():
            for casting in castings_of(file, settings)[written:]:
                telling(file, settings, casting)
        for kind, noted in (("survey", survey), ("glances", glances)):
            (cache / f"{kind}.pickle").write_bytes(pickle.dumps(noted))
