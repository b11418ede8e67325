#include "kit/plot/thinning.h"

// In pixels. At 8 pt the tolerance is a hundredth of a millimetre.
#define TOLERANCE 0.04
#define STRIP_WIDTH 0.25

enum { STRETCH = 256 }; // of points that are simplified together, which bounds the work on a noisy curve

// Of the points that fall in one narrow strip, only the first, the highest, the lowest and the last can be seen.
static size_t thin_strips(fb_spot *points, size_t count) {
  size_t kept = 0;
  for (size_t first = 0, end; first < count; first = end) {
    size_t low = first;
    size_t high = first;
    for (end = first; end < count && fabs(points[end].x - points[first].x) < STRIP_WIDTH; end++) {
      if (points[end].y < points[low].y) low = end;
      if (points[end].y > points[high].y) high = end;
    }

    const size_t chosen[] = {first, MIN(low, high), MAX(low, high), end - 1};
    for (size_t i = 0; i < FB_COUNT(chosen); i++)
      if (i == 0 || chosen[i] != chosen[i - 1]) points[kept++] = points[chosen[i]];
  }
  return kept;
}

static double squared_distance(fb_spot point, fb_spot from, fb_spot to) {
  const fb_spot along = {.x = to.x - from.x, .y = to.y - from.y};
  const fb_spot offset = {.x = point.x - from.x, .y = point.y - from.y};
  const double length = along.x * along.x + along.y * along.y;
  const double share = length > 0 ? fb_clamp((offset.x * along.x + offset.y * along.y) / length, 0, 1) : 0;

  const fb_spot miss = {.x = offset.x - share * along.x, .y = offset.y - share * along.y};
  return miss.x * miss.x + miss.y * miss.y;
}

// Douglas and Peucker's method: keep the point that is furthest from the chord, and look again on either side of it.
static void mark_needed(const fb_spot *points, size_t first, size_t last, bool *needed) {
  size_t furthest = first;
  double most = TOLERANCE * TOLERANCE;
  for (size_t i = first + 1; i < last; i++) {
    const double distance = squared_distance(points[i], points[first], points[last]);
    if (distance <= most) continue;
    most = distance;
    furthest = i;
  }
  if (furthest == first) return;

  needed[furthest] = true;
  mark_needed(points, first, furthest, needed);
  mark_needed(points, furthest, last, needed);
}

size_t fb_thin_curve(fb_spot *points, size_t count) {
  count = thin_strips(points, count);
  if (count < 3) return count;

  g_autofree bool *needed = g_new0(bool, count);
  for (size_t first = 0; first < count - 1; first += STRETCH) {
    const size_t last = MIN(first + STRETCH, count - 1);
    needed[first] = true;
    needed[last] = true;
    mark_needed(points, first, last, needed);
  }

  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (needed[i]) points[kept++] = points[i];
  return kept;
}
