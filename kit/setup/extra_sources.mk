# Compiles EXTRA_SOURCES: C, C++ and Fortran files anywhere, which a project lists above its include of kit/rules.mk.
# Fortran files are compiled in the order given, so that a module comes before its users.

ifeq ($(origin FC),default)
FC := gfortran
endif
CXXFLAGS ?= -O2 -g1
FFLAGS ?= -O2 -g1

EXTRA_C := $(filter %.c,$(EXTRA_SOURCES))
EXTRA_CXX := $(filter %.cpp %.cc %.cxx %.C,$(EXTRA_SOURCES))
EXTRA_FORTRAN := $(filter $(foreach suffix,f f77 for f90 f95 f03 f08 F FOR F90 F95 F03 F08,%.$(suffix)),$(EXTRA_SOURCES))
EXTRA_UNKNOWN := $(filter-out $(EXTRA_C) $(EXTRA_CXX) $(EXTRA_FORTRAN),$(EXTRA_SOURCES))
ifneq ($(EXTRA_UNKNOWN),)
$(error EXTRA_SOURCES takes C, C++ and Fortran files, not $(EXTRA_UNKNOWN); name objects in EXTRA_OBJECTS and libraries in LDLIBS)
endif

EXTRA_DIRECTORY := $(BUILD)/obj/extra
get_extra_object = $(patsubst %,$(EXTRA_DIRECTORY)/%.o,$(subst ../,parent/,$(patsubst /%,root/%,$(1))))
EXTRA_COMPILED := $(call get_extra_object,$(filter-out $(SOURCES),$(EXTRA_SOURCES)))
EXTRA_LIBS := $(if $(EXTRA_CXX),-lstdc++) $(if $(EXTRA_FORTRAN),$(shell $(FC) -print-file-name=libgfortran.so)) \
  $(filter -fopenmp,$(CXXFLAGS) $(FFLAGS))

COMPILE_CXX = $(CXX) -I. $(if $(FB_INCLUDE),-I$(FB_INCLUDE)) $(CPPFLAGS) $(CXXFLAGS) -ffp-contract=off $(FB_SECTIONS)
COMPILE_FORTRAN = $(FC) -J$(EXTRA_DIRECTORY) $(FFLAGS) -ffp-contract=off $(FB_SECTIONS)

# $(call extra_rule,SOURCE,COMMAND,OTHER_PREREQUISITES)
define extra_rule
$(call get_extra_object,$(1)): $(1) $(3) $(BUILD)/flags | $(FB_READY)
	@mkdir -p $$(@D)
	$$(if $$(Q),@echo '  compile $$<')
	$$(Q)$(2)
endef

# gfortran lists a file's includes and modules only if it is preprocessed, which could change its meaning, so that is a
# pass of its own.
TO_FORTRAN_OBJECT = -c $< -o $(TO_TARGET) && \
  { echo $<; $(COMPILE_FORTRAN) -w -cpp -M $< 2> /dev/null | tr -d '\\\n' | sed 's/^[^:]*://' | tr ' ' '\n'; } | \
  sed -n '\,^$(BUILD)/,d; s,^..*$$,$@: &\n&:,p' > $(@:.o=.d)
EXTRA_VERSIONS := $(wordlist 1,8,$(if $(EXTRA_CXX),$(shell $(CXX) --version))) \
  $(wordlist 1,8,$(if $(EXTRA_FORTRAN),$(shell $(FC) --version)))

$(foreach source,$(filter-out $(SOURCES),$(EXTRA_C)),\
  $(eval $(call extra_rule,$(source),$$(call compile_object,$$(filter-out -W% -fno-math-errno,$$(COMPILE)) $$(SOURCE_STANDARD)))))
$(foreach source,$(EXTRA_CXX),$(eval $(call extra_rule,$(source),$$(call compile_object,$$(COMPILE_CXX)))))
$(foreach source,$(EXTRA_FORTRAN),\
  $(eval $(call extra_rule,$(source),$$(COMPILE_FORTRAN) $$(TO_FORTRAN_OBJECT),$(PREVIOUS_FORTRAN)))\
  $(eval PREVIOUS_FORTRAN := $(call get_extra_object,$(source))))
