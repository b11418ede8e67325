// Which elements of a list make each value of a reduction: those along one range or along all, in each group of `by`.
#pragma once

#include "kit/formula/evaluation.h"

// What a reduction runs along: one of the list's axes, by its index, or one of these.
enum { FB_ALONG_ROWS = FB_MAX_AXES, FB_ALONG_EVERYTHING };

typedef struct {
  const fb_shape *list_shape;
  size_t along;
  fb_shape shape; // of the result; its parts last as long as the formula

  // With `by`: the elements of subset i are members[starts[i]] up to members[starts[i + 1]]. Owned.
  size_t *starts, *members;
  bool has_undefined_key;
} fb_partition;

// `keys` has a quantity for each of the call's. The caller clears `partition` either way.
bool fb_partition_list(const fb_term *call, const fb_quantity *list, const fb_quantity *keys, fb_partition *partition,
                       GError **error);
void fb_partition_clear(fb_partition *partition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_partition, fb_partition_clear)

typedef struct {
  size_t first, stride, count;
  const size_t *members; // or NULL
} fb_subset;

fb_subset fb_get_subset(const fb_partition *partition, size_t index);

FB_INLINE size_t fb_get_member(const fb_subset *subset, size_t index) {
  return subset->members ? subset->members[index] : subset->first + index * subset->stride;
}
