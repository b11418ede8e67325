// What is known of each function that a study's code calls outside the project. A name that is not listed could do
// anything.
#pragma once

// In order of how much can go wrong.
typedef enum {
  FB_PURE,             // its result follows from its arguments
  FB_ALLOCATES,        // and so a state could hold a pointer
  FB_PERFORMS_IO,      // it may read files or the environment, but remembers nothing between calls
  FB_HAS_HIDDEN_STATE, // or may have
} fb_purity;

fb_purity fb_get_symbol_purity(const char *name);

// Whether it draws from a stream that the whole process shares.
bool fb_is_random_generator(const char *name);
