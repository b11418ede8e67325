// Tests that are written as shell functions. The test's file defines SCENARIOS as the path of their script, and
// SCENARIO(name) makes a test of each. They run under set -e, with the helpers of scenario.sh.
#pragma once

#include "tests/support/support.h"

#define SCENARIO(name) \
  TEST(name) { test_ok(". \"$ROOT/tests/support/scenario.sh\"; . \"$ROOT/%s\"; %s", SCENARIOS, #name); }
