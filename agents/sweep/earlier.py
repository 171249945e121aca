"""Finding what was paid for under another name or case id. A record is used where it lies."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import orjson

from agents.sweep.cards import Card, cards_on
from chartaudit.study.files import read_stamped, write_stamped
from chartaudit.study.folder import Study
from chartaudit.study.store import attempt_stores

STAMP = "inherited"


class Earlier:
    """The attempts of a study, as one system may use them.

    Attempts pass to a system if they were made with its settings, under a name that no longer has those.
    Systems that are configured alike each keep their own, and take what is left over in the settings' order.
    """

    def __init__(self, study: Study, system: str, likenesses: Mapping[str, str]) -> None:
        """`likenesses` has the digest of each configured system's settings."""
        self._study, self._system, self._settings = study, system, likenesses[system]
        self.alike = [name for name, settings in likenesses.items() if settings == self._settings]
        self.stores = [store for store in attempt_stores(study) if store.paid]
        self._used = inherited(study, system)
        self._by_slot: dict[tuple[str, str, int], list[Card]] = defaultdict(list)
        self._taken: set[str] = set()
        for store in self.stores:
            for card in cards_on(store):
                self._by_slot[card.slot].append(card)

    def add(self, card: Card) -> None:
        self._by_slot[card.slot].append(card)

    def history(self) -> Iterator[Card]:
        """All that this system has begun, under any of its names."""
        cards = (card for group in self._by_slot.values() for card in group)
        return (card for card in cards if self._is_own(card) or self._is_left(card))

    def same(self, wanted: Card, rivals: list[str]) -> Card | None:
        """The very attempt, finished or not. `rivals` are the systems that want it, this one among them."""
        same = [c for c in self._by_slot.get(wanted.slot, ()) if c.key == wanted.key]
        free = sorted((c for c in same if c.attempt_id not in self._taken), key=lambda c: not c.finished)
        found = next((c for c in free if c.stored_under == self._system), None) or self._share(free, rivals)
        if found:
            self._taken.add(found.attempt_id)
            self._remember(found)
        return found

    def outdated(self, wanted: Card, rivals: list[str], current: Collection[str]) -> Card | None:
        """A finished attempt of the same case and trial, unless its key is `current` for a twin."""
        slot = [card for card in self._by_slot.get(wanted.slot, ()) if card.finished]
        others = [card for card in slot if card.key not in current]
        return next(filter(self._is_own, others), None) or self._share(others, rivals)

    def _share(self, cards: list[Card], rivals: list[str]) -> Card | None:
        by_store: dict[str, Card] = {}
        for card in filter(self._is_left, cards):
            by_store.setdefault(card.stored_under, card)
        served = {card.stored_under for card in cards} - {self._system}
        waiting = [name for name in rivals if name not in served]
        return dict(zip(waiting, by_store.values(), strict=False)).get(self._system)

    def _is_left(self, card: Card) -> bool:
        return card.settings == self._settings and card.stored_under not in self.alike

    def _is_own(self, card: Card) -> bool:
        """Those that it used before its settings changed go stale, as they would under one name."""
        used = (card.stored_under, card.settings) in self._used and card.settings != self._settings
        return used or card.stored_under == self._system

    def _remember(self, card: Card) -> None:
        if card.stored_under != self._system and (card.stored_under, card.settings) not in self._used:
            self._used.add((card.stored_under, card.settings))
            path = self._study.cache / "inherited" / f"{self._system}.json"
            write_stamped(path, STAMP, orjson.dumps(sorted(self._used)))


def inherited(study: Study, system: str) -> set[tuple[str, str]]:
    """The other names whose attempts this system has used, each with the digest of their settings."""
    found = read_stamped(study.cache / "inherited" / f"{system}.json", STAMP)
    return {(store, settings) for store, settings in orjson.loads(found or b"[]")}
