// Assertions about a sentence at a time, in a notebook of one of lab.h's studies.
#pragma once

#include "tests/support/support.h"

#define CLAIM(text, formula) "[" text "](#x \"= " formula "\")"

// What verifying finds, leaving out numbers that no claim covers.
typedef struct {
  const char *problems;      // a line each
  const char *fixed;         // the notebook after --fix, with every change accepted
  const char *fixed_unasked; // the same with no terminal and no claims.lock
} test_verdict;

test_verdict test_verify(const char *study, const char *markdown);

// A test's file defines STUDY. A failure must be the only one, and have `words` in it.
#define assert_holds(markdown) test_check_sentence(STUDY, markdown, NULL, __FILE__, __LINE__)
#define assert_fails(markdown, words) test_check_sentence(STUDY, markdown, words, __FILE__, __LINE__)
#define HOLDS(text, formula) assert_holds(CLAIM(text, formula))
#define FAILS(text, formula, words) assert_fails(CLAIM(text, formula), words)

// What --fix writes must hold, and what it leaves must still fail.
#define assert_fixed(markdown, fixed) test_check_fix(STUDY, markdown, fixed, __FILE__, __LINE__)
#define assert_left(markdown) test_check_fix(STUDY, markdown, NULL, __FILE__, __LINE__)
#define FIXES(text, formula, fixed) assert_fixed(CLAIM(text, formula), CLAIM(fixed, formula))
#define LEAVES(text, formula) assert_left(CLAIM(text, formula))

void test_check_sentence(const char *study, const char *markdown, const char *words, const char *file, int line);
void test_check_fix(const char *study, const char *markdown, const char *fixed, const char *file, int line);

// A wrong sentence does not stop its test, so that one run shows them all. The test fails at its end.
#define SENTENCES(name) cmocka_unit_test_setup_teardown(name, test_enter_folder, test_count_wrong_sentences)
int test_count_wrong_sentences(void **state);
