# make figures | verify | view | watch | article | paper | clean
# Studies are found by their files' names, and every C file under studies, models, figures and render is compiled.
PROGRAM := swing

# To link other code, set LDLIBS or EXTRA_OBJECTS here.

# The fieldbook that made this project or, on another machine, the one that pkg-config knows.
ifneq ($(wildcard /usr/local/include/fieldbook/kit/rules.mk),)
FB_INCLUDE := /usr/local/include/fieldbook
FB_LIBRARY := /usr/local/lib/libfieldbook.a
else
FB_INCLUDE := $(shell pkg-config --variable=includedir fieldbook)/fieldbook
FB_LIBRARY := $(shell pkg-config --variable=libdir fieldbook)/libfieldbook.a
endif

include $(FB_INCLUDE)/kit/rules.mk
