#include "kit/stats/internal/points.h"

#include <glib.h>
#include <stdint.h>

// A quiet NaN whose payload no arithmetic makes, though arithmetic on a gap hands it on.
#define GAP_BITS UINT64_C(0x7ff8676170000000)
#define SIGN_BIT (UINT64_C(1) << 63)

double fb_gap(void) {
  const uint64_t bits = GAP_BITS;
  double gap;
  memcpy(&gap, &bits, sizeof gap);
  return gap;
}

bool fb_is_gap(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return (bits & ~SIGN_BIT) == GAP_BITS;
}

size_t fb_count(fb_values values) {
  size_t count = 0;
  for (size_t i = 0; i < values.count; i++) count += !fb_is_gap(values.at[i]);
  return count;
}

static bool has_gap(const fb_values *columns, size_t width, size_t row) {
  for (size_t column = 0; column < width; column++)
    if (fb_is_gap(columns[column].at[row])) return true;
  return false;
}

fb_points fb_points_of(const fb_values *columns, size_t width) {
  size_t rows = SIZE_MAX;
  for (size_t column = 0; column < width; column++) rows = MIN(rows, columns[column].count);

  fb_points points = {.count = rows};
  bool is_whole = true;
  for (size_t column = 0; column < width; column++) {
    points.columns[column] = (fb_values){.at = columns[column].at, .count = rows};
    is_whole &= fb_count(points.columns[column]) == rows;
  }
  if (is_whole) return points;

  points.copy = g_new(double, width *rows);
  points.count = 0;
  for (size_t row = 0; row < rows; row++) {
    if (has_gap(columns, width, row)) continue;
    for (size_t column = 0; column < width; column++)
      points.copy[column * rows + points.count] = columns[column].at[row];
    points.count++;
  }

  for (size_t column = 0; column < width; column++)
    points.columns[column] = (fb_values){.at = points.copy + column * rows, .count = points.count};
  return points;
}

void fb_points_clear(fb_points *points) { g_free(points->copy); }
