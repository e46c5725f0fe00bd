"""One claimed GPIO line, over either gpiod API: Bookworm has 1.6 and Trixie has 2."""

from typing import Final, NamedTuple

import gpiod

_CONSUMER: Final = "companion"


class LineSettings(NamedTuple):
    """In gpiozero's words."""

    function: str = "input"  # or output
    pull: str = "floating"  # or up, down
    edges: str = "none"  # or both
    level: bool = False  # An output's first level.


class LevelChange(NamedTuple):
    time: float  # The kernel's stamp, on the clock of time.monotonic().
    level: int


class _Line1:
    def __init__(self, path: str, gpio: int, settings: LineSettings) -> None:
        watched = settings.edges == "both"
        direction = gpiod.LINE_REQ_EV_BOTH_EDGES if watched else gpiod.LINE_REQ_DIR_IN
        bias = {
            "floating": gpiod.LINE_REQ_FLAG_BIAS_DISABLE,
            "up": gpiod.LINE_REQ_FLAG_BIAS_PULL_UP,
            "down": gpiod.LINE_REQ_FLAG_BIAS_PULL_DOWN,
        }[settings.pull]
        if settings.function == "output":
            direction = gpiod.LINE_REQ_DIR_OUT
        self._chip = gpiod.Chip(path, gpiod.Chip.OPEN_BY_PATH)
        self._line = self._chip.get_line(gpio)
        self._line.request(_CONSUMER, type=direction, flags=bias, default_val=int(settings.level))

    def read(self) -> bool:
        return bool(self._line.get_value())

    def write(self, level: bool) -> None:
        self._line.set_value(int(level))

    def fileno(self) -> int:
        return int(self._line.event_get_fd())

    def read_edges(self) -> list[LevelChange]:
        return [
            LevelChange(
                event.sec + event.nsec / 1e9, int(event.type == gpiod.LineEvent.RISING_EDGE)
            )
            for event in self._line.event_read_multiple()
        ]

    def release(self) -> None:
        self._line.release()
        self._chip.close()


class _Line2:
    def __init__(self, path: str, gpio: int, settings: LineSettings) -> None:
        line = gpiod.line
        biases = {
            "floating": line.Bias.DISABLED,
            "up": line.Bias.PULL_UP,
            "down": line.Bias.PULL_DOWN,
        }
        wanted = gpiod.LineSettings(
            direction=line.Direction[settings.function.upper()],
            bias=biases[settings.pull],
            edge_detection=line.Edge[settings.edges.upper()],
            output_value=line.Value(int(settings.level)),
        )
        self._gpio = gpio
        self._request = gpiod.request_lines(path, consumer=_CONSUMER, config={gpio: wanted})

    def read(self) -> bool:
        return bool(self._request.get_value(self._gpio).value)

    def write(self, level: bool) -> None:
        self._request.set_value(self._gpio, gpiod.line.Value(int(level)))

    def fileno(self) -> int:
        return int(self._request.fd)

    def read_edges(self) -> list[LevelChange]:
        return [
            LevelChange(event.timestamp_ns / 1e9, int(event.event_type is event.Type.RISING_EDGE))
            for event in self._request.read_edge_events()
        ]

    def release(self) -> None:
        self._request.release()


Line = _Line1 | _Line2


def claim_line(chip: int, gpio: int, settings: LineSettings) -> Line:
    line_class = _Line2 if hasattr(gpiod, "request_lines") else _Line1
    return line_class(f"/dev/gpiochip{chip}", gpio, settings)
