#include "kit/units/amendments.h"

const fb_amendment fb_amendments[] = {
    // Pure numbers.
    {.symbols = "pp", .names = "per_cent pct percentage_point", .definition = "0.01"},
    {.symbols = "‰", .names = "per_mille per_mil permille parts_per_thousand", .definition = "1e-3"},
    {.names = "parts_per_million part_per_million", .definition = "1e-6"},
    {.names = "parts_per_billion part_per_billion", .definition = "1e-9"},
    {.names = "dozen", .definition = "12", .traits = FB_WORD_MULTIPLIER},
    {.names = "hundred", .definition = "1e2", .traits = FB_WORD_MULTIPLIER},
    {.names = "thousand", .definition = "1e3", .traits = FB_WORD_MULTIPLIER},
    {.names = "million", .definition = "1e6", .traits = FB_WORD_MULTIPLIER},
    {.names = "billion", .definition = "1e9", .traits = FB_WORD_MULTIPLIER},
    {.names = "trillion", .definition = "1e12", .traits = FB_WORD_MULTIPLIER},
    {.names = "degrees_of_freedom degree_of_freedom", .definition = "1", .traits = FB_WORD_PROSE},

    // Time. The library's year is the tropical one; this is the Julian year of astronomers.
    {.symbols = "yr yrs", .names = "year", .definition = "365.25 day"},
    {.names = "month", .definition = "30.4375 day"},
    {.names = "decade", .definition = "3652.5 day", .traits = FB_WORD_COUNTABLE},
    {.names = "century", .definition = "36525 day"},
    {.names = "millennium millennia", .definition = "365250 day"},
    {.symbols = "min", .names = "min", .definition = "minute"},
    {.symbols = "hr", .names = "hr", .definition = "hour"},
    {.names = "msec", .definition = "ms"},
    {.symbols = "sec secs", .definition = "s"},
    {.names = "tick", .definition = "1", .base = "tick", .traits = FB_WORD_TICK},

    // Angles and their rates.
    {.symbols = "Hz hz HZ", .names = "hertz", .definition = "Hz", .traits = FB_WORD_HERTZ},
    {.symbols = "º deg", .names = "deg", .definition = "arc_degree"},
    {.symbols = "rad", .names = "rad", .definition = "radian"},
    {.symbols = "mas", .definition = "1e-3 arc_second"},
    {.symbols = "rev",
     .names = "turn cycle revolution rotation",
     .definition = "turn",
     .traits = FB_WORD_TURN | FB_WORD_COUNTABLE},
    {.symbols = "rpm RPM", .definition = "turn/minute", .traits = FB_WORD_TURN},
    {.symbols = "rps", .definition = "turn/s", .traits = FB_WORD_TURN},

    // Lengths and speeds.
    {.symbols = "AU", .definition = "au"},
    {.symbols = "pc", .names = "parsec", .definition = "3.0856775814913673e16 m"},
    {.symbols = "ly", .names = "light_year lightyear", .definition = "9460730472580800 m"},
    {.symbols = "nmi", .definition = "nautical_mile"},
    {.symbols = "ha", .definition = "hectare"},
    {.symbols = "mph", .definition = "mile/hour"},
    {.symbols = "kph", .definition = "km/hour"},
    {.symbols = "kn", .definition = "knot"},

    // Today's values, and the calorie of chemists.
    {.symbols = "eV", .names = "electronvolt electron_volt", .definition = "1.602176634e-19 J"},
    {.symbols = "u Da amu", .names = "dalton atomic_mass_unit", .definition = "1.66053906892e-27 kg"},
    {.symbols = "cal", .names = "calorie", .definition = "4.184 J"},
    {.symbols = "Torr torr", .names = "torr", .definition = "133.32236842105263 Pa"},
    {.symbols = "oz", .names = "ounce", .definition = "0.028349523125 kg"},

    // Others that the library lacks, or knows only by name.
    {.symbols = "ºC", .names = "centigrade degree_centigrade degrees_centigrade", .definition = "celsius"},
    {.symbols = "ºF", .definition = "fahrenheit"},
    {.symbols = "bar", .definition = "bar"},
    {.names = "bar", .definition = "bar", .traits = FB_WORD_COUNTABLE},
    {.symbols = "lbs", .definition = "lb"},
    {.symbols = "Mt", .definition = "1e9 kg"},
    {.symbols = "Gt", .definition = "1e12 kg"},
    {.symbols = "M", .names = "molar", .definition = "mol/L"},
    {.symbols = "G", .definition = "gauss"},
    {.symbols = "cP", .definition = "1e-3 Pa.s"},
    {.symbols = "dyn", .definition = "dyne"},
    {.symbols = "Nm", .definition = "N.m"},
    {.symbols = "M☉ Msun", .names = "solar_mass", .definition = "1.98841e30 kg"},
    {.symbols = "Wh", .definition = "W.hour"},
    {.symbols = "Ah", .definition = "A.hour"},

    // A decibel is a ratio of powers or of amplitudes, and nothing says which, so it converts to no pure number.
    {.symbols = "dB", .names = "decibel", .definition = "1", .base = "decibel"},
    {.symbols = "dBm", .definition = "1", .base = "decibel-milliwatt"},
    {.symbols = "px", .names = "pixel", .definition = "1", .base = "pixel"},
    {.symbols = "bit", .names = "bit", .definition = "1", .base = "bit", .traits = FB_WORD_COUNTABLE},
    {.symbols = "B", .definition = "8", .base = "bit"},
    {.names = "byte", .definition = "8", .base = "bit", .traits = FB_WORD_COUNTABLE},
    {.symbols = "KiB", .definition = "8192", .base = "bit"},
    {.symbols = "MiB", .definition = "8388608", .base = "bit"},
    {.symbols = "GiB", .definition = "8589934592", .base = "bit"},
    {0},
};

const char fb_refused_symbols[] = "a at b e R π ' \" kt pt ppt cps bps Bd gr dr bu pk ph nt sb gp ua Hg H2O h2o St bev";

const char fb_refused_names[] =
    "are bag barrel baud biot candle carat chain circle count cup darcy denier dram dynamic einstein eon faraday "
    "fathom force gal gamma geopotential gilbert gill grade grain gravity jiffy kip lambert langley maxwell mil molec "
    "molecule nit nuc nucleon octet peck perch phot pi pica pole pond rem rod scruple shake slug tex tnt ton water";

const char fb_prefixable_symbols[] = "m g s A K mol cd rad sr Hz N Pa J W C V F Ω Ω S Wb T H lm lx kat Bq Gy Sv L l "
                                     "eV bar Torr yr pc ly Da cal Ci M G Nm Wh Ah B bit px sec deg";

const char fb_english_symbols[] = "in as am dam das ha Al El";

const char fb_weak_symbols[] = "pp pm PM AM Ms us um u d t l B";
