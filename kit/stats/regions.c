// Union-find in the labels' own memory. Until the last pass, a cell holds 1 + the index of a cell of its region
// that comes no later, so a region's root is its first cell.
#include "kit/stats/regions.h"

static uint32_t root_of(uint32_t *links, uint32_t link) {
  while (links[link - 1] != link) {
    links[link - 1] = links[links[link - 1] - 1]; // halves the path for next time
    link = links[link - 1];
  }
  return link;
}

static void join(uint32_t *links, uint32_t a, uint32_t b) {
  const uint32_t first = root_of(links, a);
  const uint32_t second = root_of(links, b);
  if (first < second) links[second - 1] = first;
  else links[first - 1] = second;
}

static void link_cell(const bool *inside, size_t width, size_t row, size_t column, uint32_t *links) {
  const size_t i = row * width + column;
  const bool left = column > 0 && inside[i - 1];
  const bool above = row > 0 && inside[i - width];

  if (left) links[i] = links[i - 1];
  else if (above) links[i] = links[i - width];
  else links[i] = (uint32_t)i + 1;

  if (left && above && !inside[i - width - 1]) join(links, links[i], links[i - width]);
}

size_t fb_label_regions(const bool *inside, size_t width, size_t height, uint32_t *labels) {
  for (size_t row = 0; row < height; row++)
    for (size_t column = 0; column < width; column++) {
      if (inside[row * width + column]) link_cell(inside, width, row, column, labels);
      else labels[row * width + column] = 0;
    }

  uint32_t count = 0;
  for (size_t i = 0; i < width * height; i++) {
    const bool is_root = labels[i] == i + 1;
    count += is_root;
    if (is_root) labels[i] = count;
    else if (labels[i]) labels[i] = labels[labels[i] - 1];
  }
  return count;
}
