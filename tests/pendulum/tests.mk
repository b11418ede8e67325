# Some tests of pages publish this study.
test-pages: $(BUILD)/tests/pendulum
