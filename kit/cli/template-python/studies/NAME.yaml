# yaml-language-server: $schema=schema.json
summary: A particle that noise knocks between two wells

# Each run is this command, in a new directory.
command:
  - python3
  - "{project}/models/simulate.py"
  - --noise={noise}
  - --tilt={tilt}
  - --dt={dt}
  - --duration={duration}
  - --seed={seed}

parameters:
  noise: {default: 0.1, min: 0, max: 1, unit: m²/s, help: strength of the kicks}
  tilt: {default: 0, min: -0.35, max: 0.35, unit: m/s, help: a steady drift towards the right well}
  dt: {default: 0.02, unit: s}
  duration: {default: 400, unit: s}

controls:
  noise-off: {noise: 0, help: take away the kicks}

# What the command writes.
tables:
  path: {file: path.csv, columns: "t (s), x (m), hops"}

measures:
  hops: {formula: max(path.hops), help: passages from one well to the other}
  hop_rate: {formula: hops / duration, unit: 1/min, help: how often it changes wells}
  time_on_right:
    formula: count(path.x where path.x > 0) / count(path.x)
    unit: "%"
    help: share of the run that it spends in the right well
  spread: {formula: sd(path.x), help: standard deviation of the position}

figures:
  path: {title: One path, y: path.x, control: noise-off}
  noise:
    panels:
      - title: Where the particle is
        histogram: path.x
        vary: noise=0.1,0.3
        seeds: 6
        bins: 40
        density: true
      - title: How often it hops
        y: hop_rate
        vary: noise=0.05:0.3:6
        seeds: 6
  tilt: {title: Which well wins, z: time_on_right, vary: "tilt=-0.2:0.2:9, noise=0.1:0.3:5"}

results:
  rates: {vary: "noise=0.1,0.2,0.3", seeds: 6, columns: [hops, hop_rate, time_on_right]}
