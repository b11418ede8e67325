# make figures | verify | audit | view | watch | article | paper | clean
# Studies are found by their files' names, and every C file under studies, models, figures and render is compiled.
PROGRAM := NAME
FB_MIN_VERSION := 0.3.0

# To link other code, set LDLIBS or EXTRA_OBJECTS here.

# The fieldbook that made this project or, on another machine, the one on PATH.
ifneq ($(wildcard @INCLUDE@/kit/setup/versions),)
FB_INCLUDE := @INCLUDE@
FB_LIBRARY := @LIBRARY@
else
FB_PREFIX := $(shell realpath -q "$$(command -v fieldbook)" | sed 's,/bin/fieldbook$$,,; s/ /\\ /g')
FB_INCLUDE := $(FB_PREFIX)/include/fieldbook
FB_LIBRARY := $(FB_PREFIX)/lib/libfieldbook.a
endif

ifeq ($(wildcard $(FB_INCLUDE)/kit/setup/versions),)
$(error This project needs fieldbook $(FB_MIN_VERSION) or later on PATH. Install its Debian package, or run \
  'make setup install' in its source directory)
endif

include $(FB_INCLUDE)/kit/rules.mk
