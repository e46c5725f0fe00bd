"""An LED for each seat lights on its turn, and blinks when it wins. A sixth shows the guard.

    companion status --json --follow | python seat_lights.py

Each LED goes from its GPIO to ground, through 330 ohms. The `keys` panel leaves these pins free.
"""

import json
import sys

from gpiozero import LED

seats = [LED(gpio) for gpio in (17, 27, 22, 23, 24)]
guard = LED(25)

for line in sys.stdin:
    now = json.loads(line)
    for seat, led in enumerate(seats, 1):
        if seat == now["winner"]:
            led.blink(0.2, 0.2)
        else:
            led.value = seat == now["player"] and not now["winner"]
    step = now["step"] or {}
    guard.value = step.get("face") == "guard"
