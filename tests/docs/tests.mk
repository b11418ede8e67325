# The guides' projects build with a user's flags, which cannot link a sanitized kit.
UNSANITIZED += tests/docs/guides_test.c tests/docs/yaml_beside_c_test.c
