// Builds true sentences from the whole grammar, and mutates a word, unit, sign or table layout. No false sentence
// passes, and --fix changes no true one. The meanings and unit sizes here are the test's own.
#include "tests/claims/sentences.h"

enum { TRIAL_COUNT = 1500, MAX_UNITS = 8 };

typedef struct {
  const char *text;
  double size; // in the parameter's own unit; NaN if it is not a unit of that parameter
} unit;

// No two units of a parameter are within 5% of each other, so that three digits tell them apart.
typedef struct {
  const char *name;
  unit units[MAX_UNITS];
} parameter;

static const parameter parameters[] = {
    {"lag", {{"s", 1}, {"ms", 1e-3}, {"µs", 1e-6}, {"min", 60}, {"hours", 3600}, {"$\\unit{\\kilo\\second}$", 1e3}}},
    {"radius", {{"m", 1}, {"cm", 0.01}, {"Mm", 1e6}, {"kilometres", 1e3}, {"ft", 0.3048}, {"$\\mathrm{mm}$", 1e-3}}},
    {"speed", {{"m/s", 1}, {"km/h", 1 / 3.6}, {"mm s⁻¹", 1e-3}, {"$\\si{\\metre\\per\\minute}$", 1 / 60.0}}},
    {"pressure", {{"Pa", 1}, {"kPa", 1e3}, {"MPa", 1e6}, {"mPa", 1e-3}, {"N/cm^2", 1e4}}},
    {"change", {{"%", 0.01}, {"‰", 1e-3}, {"ppm", 1e-6}}},
};
static const parameter *const pure_parameter = &parameters[FB_COUNT(parameters) - 1];

// `side` is the side of the number on which the value lies.
typedef struct {
  const char *before, *after;
  int side;
} relation;

static const relation relations[] = {
    {"", "", 0},           {"about ", "", 0},       {"just ", "", 0},          {"under ", "", -1},
    {"at most ", "", -1},  {"less than ", "", -1},  {"no more than ", "", -1}, {"not above ", "", -1},
    {"$\\le$ ", "", -1},   {"", " or less", -1},    {"over ", "", 1},          {"at least ", "", 1},
    {"more than ", "", 1}, {"never below ", "", 1}, {"&gt; ", "", 1},          {"", " or more", 1}};

typedef struct {
  const char *words;
  int sign; // 0 for no direction
  bool is_factor;
} direction;

static const direction directions[] = {{" lower", -1, false},        {" smaller than the control", -1, false},
                                       {" higher", 1, false},        {" increase", 1, false},
                                       {" times smaller", -1, true}, {" times larger", 1, true}};

typedef enum { UNIT_IN_LINK, UNIT_AFTER_LINK, UNIT_IN_HEADING, UNIT_IN_ROW_LABEL, UNIT_IN_COLUMN, LAYOUT_COUNT } layout;

typedef struct {
  const parameter *subject;
  double value; // of the parameter
  double number;
  unit unit;
  relation relation;
  direction direction;
  layout layout;
  bool words_are_outside;
  const char *unknown_word; // before the number, in the link
  const char *comparison;   // the end of the formula
} sentence;

static size_t draw_index(fb_random *random, size_t count) { return (size_t)(fb_random_bits(random) % count); }

static unit draw_unit(fb_random *random, const parameter *subject) {
  size_t count = 1;
  while (count < MAX_UNITS && subject->units[count].text) count++;
  return subject->units[draw_index(random, count)];
}

static const char *format_sentence(const sentence *self) {
  const char *name = self->subject->name;
  const char *formula = test_format("%s[%s=%.17g]%s", name, name, self->value, self->comparison);
  const char *unit_text = self->direction.is_factor ? "" : self->unit.text;
  const char *suffix = *unit_text && self->layout <= UNIT_AFTER_LINK ? test_format(" %s", unit_text) : "";
  const char *trail = test_format("%s%s", self->direction.words, self->relation.after);
  const char *number = test_format("%s%.2e", self->unknown_word, self->number);

  const char *claim = test_format(CLAIM("%s%s%s%s", "%s"), self->relation.before, number, suffix, trail, formula);
  if (self->words_are_outside || self->layout == UNIT_AFTER_LINK) {
    const bool is_after = self->layout == UNIT_AFTER_LINK;
    claim = test_format("%s" CLAIM("%s%s", "%s") "%s%s", self->relation.before, number, is_after ? "" : suffix, formula,
                        is_after ? suffix : "", trail);
  }

  switch (self->layout) {
  case UNIT_IN_HEADING: return test_format("| run | x (%s) |\n|---|---|\n| a | %s |", unit_text, claim);
  case UNIT_IN_ROW_LABEL: return test_format("| name | value |\n|---|---|\n| x (%s) | %s |", unit_text, claim);
  case UNIT_IN_COLUMN: return test_format("| value | unit |\n|---|---|\n| %s | %s |", claim, unit_text);
  default: return test_format("It is %s.", claim);
  }
}

// The parameter's value at which the text is exact.
static double get_stated_value(const sentence *self) {
  if (self->direction.is_factor) return self->direction.sign < 0 ? 1 / self->number : self->number;
  return (self->direction.sign < 0 ? -1 : 1) * self->number * self->unit.size;
}

static int get_side(const sentence *self) {
  return self->direction.sign < 0 ? -self->relation.side : self->relation.side;
}

static bool is_true(const sentence *self) {
  const double stated = get_stated_value(self);
  if (*self->unknown_word) return false;
  if (!self->relation.side) return fabs(stated - self->value) <= 0.00501 * fabs(stated);
  return get_side(self) * (self->value - stated) > 0;
}

static sentence draw_true_sentence(fb_random *random) {
  sentence self = {.subject = &parameters[draw_index(random, FB_COUNT(parameters))],
                   .relation = relations[draw_index(random, FB_COUNT(relations))],
                   .direction = {.words = ""},
                   .layout = (layout)draw_index(random, LAYOUT_COUNT),
                   .words_are_outside = draw_index(random, 2),
                   .unknown_word = "",
                   .comparison = ""};
  if (draw_index(random, 3) == 0) {
    self.subject = pure_parameter;
    self.direction = directions[draw_index(random, FB_COUNT(directions))];
    self.layout = (layout)draw_index(random, UNIT_IN_HEADING);
  }

  const double magnitude = pow(10, fb_random_between(random, self.direction.sign ? 0.1 : -3, 3));
  const double sign = self.direction.sign || draw_index(random, 4) ? 1 : -1;
  self.unit = draw_unit(random, self.subject);
  self.number = sign * g_ascii_strtod(fb_rounded(magnitude, 3).text, NULL);
  self.value = get_stated_value(&self);
  if (self.relation.side && draw_index(random, 2))
    self.comparison = test_format(" %s %.17g", get_side(&self) < 0 ? "<" : ">", self.value);
  self.value += get_side(&self) * 0.02 * fabs(self.value);
  return self;
}

static sentence mutate(fb_random *random, sentence self) {
  static const char *const other_units[] = {"K", "kg", "rad", "dB", "Hz"};
  static const char *const unknown_words[] = {"mehr als ", "topping ", "minus ", "− ", "half of "};

  switch (draw_index(random, 7)) {
  case 0: self.unit = draw_unit(random, self.subject); break;
  case 1:
    // A label's unit may be meant for another column, so a pure number does not take it.
    if (self.subject == pure_parameter && self.layout > UNIT_IN_HEADING) self.layout = UNIT_IN_HEADING;
    self.unit = (unit){.text = other_units[draw_index(random, FB_COUNT(other_units))], .size = NAN};
    break;
  case 2: self.unit = (unit){.text = "", .size = self.subject == pure_parameter ? 1 : (double)NAN}; break;
  case 3: self.number = -self.number; break;
  case 4: self.unknown_word = unknown_words[draw_index(random, FB_COUNT(unknown_words))]; break;
  case 5:
    if (self.direction.sign) self.direction = directions[draw_index(random, FB_COUNT(directions))];
    else self.value = -self.value;
    break;
  default: self.relation = relations[draw_index(random, FB_COUNT(relations))];
  }
  return self;
}

// All that --fix may change is the number.
static sentence parse_fixed(sentence self, const char *fixed) {
  const char *number = strchr(fixed, '[');
  self.number = g_ascii_strtod(number + strcspn(number, "-" G_CSET_DIGITS), NULL);
  assert_string_equal(fixed, format_sentence(&self));
  return self;
}

TEST(no_false_sentence_passes_and_fix_changes_no_true_one) {
  fb_random random = fb_random_stream(1, "mutated claims");
  int false_count = 0;
  int fixed_count = 0;

  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    const sentence original = draw_true_sentence(&random);
    const char *problems = test_verify("lab", format_sentence(&original)).problems;
    if (*problems) fail_msg("%s is true, but: %s", format_sentence(&original), problems);

    // With no record and no terminal, --fix has no grounds to change anything.
    const sentence mutant = mutate(&random, original);
    const char *markdown = format_sentence(&mutant);
    const test_verdict verdict = test_verify("lab", markdown);
    assert_string_equal(verdict.fixed_unasked, markdown);
    if (mutant.relation.side && !original.relation.side) continue; // a tie, which bounds_test.c covers
    if (is_true(&mutant)) {
      assert_string_equal(verdict.fixed, markdown);
      continue;
    }

    false_count++;
    if (!*verdict.problems) fail_msg("%s passes", markdown);
    if (g_str_equal(verdict.fixed, markdown) || !*mutant.unit.text) continue;

    fixed_count++;
    const sentence fixed = parse_fixed(mutant, verdict.fixed);
    if (!is_true(&fixed) || fixed.relation.side) fail_msg("%s was fixed into %s", markdown, verdict.fixed);
  }

  assert_true(false_count > TRIAL_COUNT / 2);
  assert_true(fixed_count > TRIAL_COUNT / 50);
}

RUN_TESTS(CASE(no_false_sentence_passes_and_fix_changes_no_true_one))
