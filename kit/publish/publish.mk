# The targets that publish. kit/rules.mk includes this.
#
#   make article [OUT=folder] [DRAFT=yes] [SOURCE=address|file|archive]
#   make paper   [OUT=folder] [NOTEBOOK=name] [JOURNAL=template.tex] [WIDTH=86mm] [APPENDIX=no] [DOCX=no]
#   make watch   [STUDY=name] [SERVE=no] [PORT=8910]
#
# The first two also take FRESH, STRICT and ON, as `make figures` does.

.PHONY: article paper watch

# $(call option,OUT,--out) gives the option with the variable's value, if a makefile or the command line set one.
# Names such as OUT and PORT are too common to take from the environment.
option = $(if $(filter-out environment,$(origin $(1))),$(if $($(1)),$(2) $(call quote,$($(1)))))
# $(call unless,APPENDIX,--no-appendix) gives the option if the variable means no.
unless = $(if $($(1)),$(if $(call switch,$(1),yes),,$(2)))

# The program shows live scenes only if they were brought up to date after it was linked.
web: $(BUILD)/web/.current
$(BUILD)/web/.current: $(BINARY)
	@mkdir -p $(@D) && touch $@

# With SOURCE=archive, the site carries the project's source. SOURCE_ALSO adds files and directories to it. Only make
# knows the sources of a project's own rules, so it lists them.
WANTS_ARCHIVE = $(filter archive,$(SOURCE))
BUILD_INPUTS := $(BUILD)/source-inputs
ARCHIVE_OPTIONS = --build-inputs $(BUILD_INPUTS) $(foreach path,$(wildcard $(SOURCE_ALSO)),--source-also $(call quote,$(path)))
FB_BUILT += $(BUILD_INPUTS)
# A recipe that names MAKE itself would run under `make -n` too.
DRY_MAKE = MAKEFLAGS= MAKELEVEL=1 $(MAKE) $(MAKEOVERRIDES)

$(BUILD_INPUTS): $(BINARY) FORCE
	@mkdir -p $(@D)
	@{ printf '%s\n' $(filter-out $(BUILD)/%,$(MAKEFILE_LIST)); \
	  $(DRY_MAKE) --dry-run --print-data-base $(BINARY) | awk -v goal=$(BINARY) -f $(FB_KIT)/publish/build_inputs.awk; \
	  } | grep -v '^$(BUILD)/' > $@

# On a cluster, the claims' runs go out with the figures'. A claim that fails is left for the next command to report.
DRAW = $(BINARY) figures $(CHOSEN_WAY) $(if $(ON),$(if $(call switch,STRICT,yes),,--verify || [ $$? = 1 ]))

article: $(BINARY) web $(if $(WANTS_ARCHIVE),$(BUILD_INPUTS))
	@$(DRAW)
	@$(BINARY) article $(call switch,FRESH,--fresh) $(call option,OUT,--out) $(call switch,DRAFT,--draft) \
	  $(if $(ON),--on $(call quote,$(ON))) \
	  $(if $(WANTS_ARCHIVE),--source archive $(ARCHIVE_OPTIONS),$(call option,SOURCE,--source))

paper: $(BINARY)
	@$(DRAW)
	@$(BINARY) paper $(call switch,FRESH,--fresh) $(call option,NOTEBOOK) $(call option,OUT,--out) $(call option,JOURNAL,--journal) \
	  $(call option,WIDTH,--width) $(call unless,APPENDIX,--no-appendix) $(call unless,DOCX,--no-docx)

# The program does the watching, so until it first builds, the shell waits for a save.
watch:
	@mkdir -p $(BUILD); until touch $(BUILD)/tried && $(MAKE) all; do \
	  echo 'The build failed. Watching for changes; Ctrl-C stops.'; \
	  until find . -path ./$(BUILD) -prune -o -type f -newer $(BUILD)/tried -print | grep -q .; do sleep 0.3; done; \
	done; exec $(BINARY) watch $(CHOSEN_STUDY) $(if $(call unless,SERVE,no),,--serve $(call option,PORT,--port))
