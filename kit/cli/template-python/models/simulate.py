"""A particle between two wells, kicked by noise. Writes path.csv in the current directory."""

import argparse
import math
import random
from collections.abc import Iterator

SAMPLE_INTERVAL = 0.2  # s between rows
ARRIVAL = 0.8  # m from the barrier, at which a hop is complete


def simulate(noise: float, tilt: float, dt: float, duration: float, seed: int) -> Iterator[tuple[float, float, int]]:
    """Yield the time, the position and the number of hops so far, by the Euler-Maruyama method."""
    generator = random.Random(seed)
    kick = math.sqrt(2 * noise * dt)
    stride = max(round(SAMPLE_INTERVAL / dt), 1)
    x, well, hop_count = -1.0, -1, 0

    for step in range(round(duration / dt) + 1):
        if step % stride == 0:
            yield step * dt, x, hop_count

        x += (x - x**3 + tilt) * dt + generator.gauss(0, kick)
        if x * well < -ARRIVAL:
            well = -well
            hop_count += 1


def main() -> None:
    """Run the model with the values on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("noise", "tilt", "dt", "duration"):
        parser.add_argument(f"--{name}", type=float, required=True)
    parser.add_argument("--seed", type=int, required=True)

    with open("path.csv", "w", encoding="utf-8") as table:
        table.write("t,x,hops\n")
        table.writelines(f"{t:.6g},{x:.6f},{hops}\n" for t, x, hops in simulate(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
