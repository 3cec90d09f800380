"""What the open pages are to show: named JSON values, of which each page fetches those that it has not seen."""

import json
import threading
from collections.abc import Mapping


class Updates:
    """The newest value of each part, with the tick of a clock at which it last changed. None takes a part away."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._clock = 0
        self._parts: dict[str, tuple[int, str]] = {}

    def put(self, texts: Mapping[str, str]) -> None:
        """Replace these parts at one tick. `encoded` gives the texts."""
        with self._changed:
            if new := {name: text for name, text in texts.items() if text != self._parts.get(name, (0, "null"))[1]}:
                self._clock += 1
                self._parts |= {name: (self._clock, text) for name, text in new.items()}
                self._changed.notify_all()

    def wait(self, clock: int, seconds: float) -> bool:
        """Whether anything is newer than `clock`, now or within this time."""
        with self._changed:
            return self._changed.wait_for(lambda: self._clock > clock, seconds)

    def since(self, clock: int) -> str:
        """The JSON of the clock and of the newer parts."""
        with self._changed:
            parts = ",".join(f'"{name}":{text}' for name, (tick, text) in self._parts.items() if tick > clock)
            return f'{{"clock":{self._clock},"parts":{{{parts}}}}}'


def encoded(parts: Mapping[str, object]) -> dict[str, str]:
    """Each part as JSON."""
    return {name: json.dumps(value, ensure_ascii=False, separators=(",", ":")) for name, value in parts.items()}
