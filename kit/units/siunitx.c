#include "kit/units/siunitx.h"

#include "kit/core/compiler.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z
enum { MAX_COMMAND_LENGTH = 200 };

typedef struct {
  const char *name, *symbol;
} macro;

static const macro prefixes[] = {
    {"yocto", "y"}, {"zepto", "z"}, {"atto", "a"}, {"femto", "f"}, {"pico", "p"},  {"nano", "n"},  {"micro", "µ"},
    {"milli", "m"}, {"centi", "c"}, {"deci", "d"}, {"deca", "da"}, {"deka", "da"}, {"hecto", "h"}, {"kilo", "k"},
    {"mega", "M"},  {"giga", "G"},  {"tera", "T"}, {"peta", "P"},  {"exa", "E"},   {"zetta", "Z"}, {"yotta", "Y"}};

// Any other macro stands for its own name, which covers \km, \kHz, \parsec and a study's \sweep.
static const macro units[] = {{"metre", "m"},          {"meter", "m"},
                              {"second", "s"},         {"gram", "g"},
                              {"kilogram", "kg"},      {"ampere", "A"},
                              {"kelvin", "K"},         {"mole", "mol"},
                              {"candela", "cd"},       {"hertz", "Hz"},
                              {"newton", "N"},         {"pascal", "Pa"},
                              {"joule", "J"},          {"watt", "W"},
                              {"coulomb", "C"},        {"volt", "V"},
                              {"farad", "F"},          {"ohm", "Ω"},
                              {"kohm", "kΩ"},          {"Mohm", "MΩ"},
                              {"mohm", "mΩ"},          {"siemens", "S"},
                              {"weber", "Wb"},         {"tesla", "T"},
                              {"henry", "H"},          {"radian", "rad"},
                              {"degreeCelsius", "°C"}, {"celsius", "°C"},
                              {"degree", "°"},         {"percent", "%"},
                              {"litre", "L"},          {"liter", "L"},
                              {"minute", "min"},       {"hour", "h"},
                              {"electronvolt", "eV"},  {"decibel", "dB"},
                              {"angstrom", "Å"},       {"astronomicalunit", "au"}};

static bool equals(const char *name, size_t length, const char *expected) {
  return strlen(expected) == length && strncmp(name, expected, length) == 0;
}

static const char *find_symbol(const macro *macros, size_t count, const char *name, size_t length) {
  for (size_t i = 0; i < count; i++)
    if (equals(name, length, macros[i].name)) return macros[i].symbol;
  return NULL;
}

const char *fb_get_siunitx_symbol(const char *name, size_t length) {
  const char *prefix = find_symbol(prefixes, FB_COUNT(prefixes), name, length);
  return prefix ? prefix : find_symbol(units, FB_COUNT(units), name, length);
}

// Commands.

static bool parse_argument(const char **cursor, fb_siunitx_argument *argument) {
  const char *open = *cursor + strspn(*cursor, " ");
  if (*open != '{') return false;

  int depth = 0;
  for (const char *at = open; *at && *at != '\n' && at - open < MAX_COMMAND_LENGTH; at++) {
    depth += (*at == '{') - (*at == '}');
    if (depth) continue;

    *argument = (fb_siunitx_argument){.start = open + 1, .end = at};
    *cursor = at + 1;
    return true;
  }
  return false;
}

bool fb_parse_siunitx(const char *text, fb_siunitx_command *command) {
  static const struct {
    const char *name;
    int number_count;
    bool has_unit;
  } signatures[] = {{"num", 1, false},     {"tablenum", 1, false}, {"ang", 1, false}, {"numrange", 2, false},
                    {"qty", 1, true},      {"SI", 1, true},        {"unit", 0, true}, {"si", 0, true},
                    {"qtyrange", 2, true}, {"SIrange", 2, true}};
  if (*text != '\\') return false;

  const size_t length = strspn(text + 1, LETTERS);
  size_t index = 0;
  while (index < FB_COUNT(signatures) && !equals(text + 1, length, signatures[index].name)) index++;
  if (index == FB_COUNT(signatures)) return false;

  const char *cursor = text + 1 + length;
  if (*cursor == '[') cursor = memchr(cursor, ']', strnlen(cursor, MAX_COMMAND_LENGTH));
  if (!cursor) return false;
  cursor += *cursor == ']';

  *command = (fb_siunitx_command){.is_angle = equals(text + 1, length, "ang")};
  if (signatures[index].number_count > 0 && !parse_argument(&cursor, &command->number)) return false;
  if (signatures[index].number_count > 1 && !parse_argument(&cursor, &command->range_end)) return false;
  if (signatures[index].has_unit && !parse_argument(&cursor, &command->unit)) return false;
  command->end = cursor;
  return true;
}

bool fb_is_siunitx_number(const char *text, size_t index) {
  const char *at = text + index;
  const char *start = at;
  while (start > text && at - start < MAX_COMMAND_LENGTH && *start != '\n') {
    fb_siunitx_command command;
    if (!fb_parse_siunitx(--start, &command)) continue;

    const char *end = command.range_end.end ? command.range_end.end : command.number.end;
    return end && command.number.start <= at && at < end;
  }
  return false;
}

// Units.

typedef struct {
  GString *text;
  const char *prefix; // of the next unit, or NULL
  double next_power;  // from \per, \square and \cubic
  double last_power;  // of the last unit; not yet appended
} unit_builder;

static void flush_power(unit_builder *builder) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (builder->last_power != 1)
    g_string_append_printf(builder->text, "^%s", g_ascii_formatd(digits, sizeof digits, "%g", builder->last_power));
  builder->last_power = 1;
}

static void append_factor(unit_builder *builder, const char *name, size_t length) {
  flush_power(builder);
  if (builder->text->len) g_string_append(builder->text, "·");

  // A prefix's symbol goes with a symbol, and its name with a name: \kilo\eV, \kilo\parsec.
  const char *symbol = find_symbol(units, FB_COUNT(units), name, length);
  if (builder->prefix) {
    const size_t prefix_length = strspn(builder->prefix, LETTERS);
    if (symbol || length <= 2) g_string_append(builder->text, fb_get_siunitx_symbol(builder->prefix, prefix_length));
    else g_string_append_len(builder->text, builder->prefix, (gssize)prefix_length);
  }

  g_string_append_len(builder->text, symbol ? symbol : name, symbol ? -1 : (gssize)length);
  *builder = (unit_builder){.text = builder->text, .next_power = 1, .last_power = builder->next_power};
}

static bool multiply_by_argument(const char **cursor, double *power) {
  fb_siunitx_argument argument;
  if (!parse_argument(cursor, &argument)) return false;

  char *end;
  *power *= g_ascii_strtod(argument.start, &end);
  return end == argument.end && end > argument.start;
}

static bool apply_macro(unit_builder *builder, const char **cursor) {
  const char *name = *cursor + 1;
  const size_t length = strspn(name, LETTERS);
  if (**cursor != '\\' || !length) return false;

  *cursor = name + length;
  if (equals(name, length, "tothe")) return multiply_by_argument(cursor, &builder->last_power);
  if (equals(name, length, "raiseto")) return multiply_by_argument(cursor, &builder->next_power);

  if (equals(name, length, "per")) builder->next_power *= -1;
  else if (equals(name, length, "square")) builder->next_power *= 2;
  else if (equals(name, length, "cubic")) builder->next_power *= 3;
  else if (equals(name, length, "squared")) builder->last_power *= 2;
  else if (equals(name, length, "cubed")) builder->last_power *= 3;
  else if (!builder->prefix && find_symbol(prefixes, FB_COUNT(prefixes), name, length)) builder->prefix = name;
  else append_factor(builder, name, length);
  return true;
}

bool fb_append_siunitx_unit(GString *output, fb_siunitx_argument unit) {
  g_autoptr(GString) text = g_string_new(NULL);
  unit_builder builder = {.text = text, .next_power = 1, .last_power = 1};
  for (const char *cursor = unit.start + strspn(unit.start, " "); cursor < unit.end; cursor += strspn(cursor, " "))
    if (!apply_macro(&builder, &cursor)) return false;
  if (builder.prefix || builder.next_power != 1) return false;

  flush_power(&builder);
  g_string_append(output, text->str);
  return true;
}
