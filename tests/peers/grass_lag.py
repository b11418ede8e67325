"""The grass study's lag figure and its measures in vectorised NumPy and Matplotlib.

python3 grass_lag.py FIELD.json OUT.svg, where grass.peer.mjs writes the field. Prints the measures as JSON.
"""
import json
import sys

import matplotlib
import numpy as np

matplotlib.use("Agg")
import matplotlib.pyplot as plt

RATE = 120
TICKS = 3600
WARM_UP = 360
BALANCED = 1e-5  # rad

with open(sys.argv[1]) as file:
    field = {name: np.array(value) for name, value in json.load(file).items()}

x = field["x"]
tracked = int(field["tracked"].argmax())
segments = len(field["compliance"])
link = field["length"] / segments
natural = field["frequency"] * np.sqrt(field["stiffness"]) / field["length"] ** 2
compliance = field["compliance"][:, None] * field["length"] / field["stiffness"]

wavenumber = (2 * np.pi / field["wavelength"])[:, None]
first_phase = wavenumber * (x + field["slant"][:, None] * field["z"]) - field["phase"][:, None]


def hashed(cell):
    cell = (cell ^ cell >> 16) * np.uint32(0x7FEB352D)
    cell = (cell ^ cell >> 15) * np.uint32(0x846CA68B)
    return (cell >> 8) / 2**24


def wind_at(travel):
    whole, share = np.divmod((travel - x) / 9, 1)
    cell = (whole.astype(np.int64) + int(field["noise_cell"][0])).astype(np.uint32)
    left = hashed(cell)
    right = hashed(cell + np.uint32(1))
    noise = 2 * (left + (right - left) * share**2 * (3 - 2 * share)) - 1

    waves = field["amplitude"] @ np.sin(first_phase - wavenumber * field["pace"][:, None] * travel)
    return field["wind_speed"] + 0.4 * noise + waves


def below(values):
    return np.cumsum(values, axis=0) - values


def from_tip(values):
    return np.cumsum(values[::-1], axis=0)[::-1]


def held_bend(wind, bend, rate):
    """The bends at which the joints would balance their torques. `rate` is None for blades at rest."""
    angle = field["lean"] + np.cumsum(bend, axis=0)
    sine = np.sin(angle)
    cosine = np.cos(angle)

    height = np.maximum(link * (below(cosine) + cosine / 2), 0)
    felt = wind * (1 + field["shear"] * (height - 1)) * cosine
    if rate is not None:
        sweep = np.cumsum(rate, axis=0) * link
        felt -= below(sweep * cosine) * cosine + below(sweep * sine) * sine + sweep / 2

    drag = field["drag"] * link * np.abs(felt) * felt
    weight = field["weight"] * link
    across = drag * cosine
    down = drag * sine + weight
    arms = cosine * (from_tip(across) - across) + sine * (from_tip(down) - down + weight / 2) + drag / 2
    return from_tip(arms) * link * compliance


def balance(wind, bend):
    """Aitken's relaxation, as in the model."""
    stride = np.full(len(x), 0.5)
    last_gap = None
    while True:
        gap = np.clip(held_bend(wind, bend, None), -field["clamp"], field["clamp"]) - bend
        if last_gap is not None:
            change = last_gap - gap
            closed = (last_gap * change).sum(axis=0)
            moved = (change * change).sum(axis=0)
            stride = np.where(closed > 0, np.minimum(stride * closed / (moved + 1e-300), 2), 0.5)

        bend = bend + stride * gap
        last_gap = gap
        if np.abs(gap).max() <= BALANCED:
            return bend


def run(dynamics):
    bend, rate = np.zeros((2, segments, len(x)))
    series = np.zeros((2, TICKS + 1))

    for tick in range(1, TICKS + 1):
        wind = wind_at(field["gust_speed"] * tick / RATE)
        if dynamics:
            gap = held_bend(wind, bend, rate) - bend
            rate += natural * (natural * gap - 2 * field["damping"] * rate) / RATE
            bend = np.clip(bend + rate / RATE, -field["clamp"], field["clamp"])
        else:
            bend = balance(wind, bend)
        series[:, tick] = wind[tracked], bend[:, tracked].sum()
    return series[:, WARM_UP:]


def correlation_at(wind, tip, shift):
    ahead = max(shift, 0)
    behind = max(-shift, 0)
    return np.corrcoef(wind[behind : len(wind) - ahead], tip[ahead : len(tip) - behind])[0, 1]


shifts = np.arange(-RATE, RATE + 1)
time = np.arange(WARM_UP, TICKS + 1) / RATE
figure, axes = plt.subplots(3, figsize=(9, 6.4))
measures = []

for panel, dynamics in zip(axes, (True, False)):
    wind, tip = run(dynamics)
    correlations = np.array([correlation_at(wind, tip, shift) for shift in shifts])
    lag = shifts[correlations.argmax()] / RATE
    peak = correlations.max()
    measures += [lag, peak]

    for values, delay, style in ((wind, 0, "-"), (tip, 0, "-"), (wind, lag, "--")):
        panel.plot(time + delay, (values - values.mean()) / values.std(), style)
    panel.set(xlim=(10, 16), xlabel="time (s)", ylabel="deviation")

    axes[2].plot(shifts / RATE, correlations, "-", lag, peak, "o")
    axes[2].annotate(f"{peak:.3f} at {lag:.2f} s", (lag, peak))

figure.savefig(sys.argv[2])
print(json.dumps(measures))
