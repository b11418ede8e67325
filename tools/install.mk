# make install, uninstall, dist and deb. The Makefile includes this.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*FB_VERSION "\(.*\)"/\1/p' kit/cli/main.h)
STAGE := $(BUILD)/stage
FB_BUILT += $(STAGE) $(BUILD)/fieldbook.pc

# A study may include these, and so whatever they include. No other header is installed beside them.
ENTRY_HEADERS := kit/fieldbook.h kit/cli/main.h $(wildcard kit/core/*.h) kit/stats/stats.h kit/stats/regions.h
PUBLIC = $(sort $(filter kit/%,$(shell $(CC) $(FB_CPPFLAGS) -MM $(ENTRY_HEADERS))))
# The makefiles, scripts and lists that a project's build uses: whatever is not C, embedded in the program or portable.
PROJECT_RULES = kit/web/web.mk $(filter-out %.c %.h %~ %.schema.json $(KIT_ASSETS) $(PORTABLE_KIT:%=%/%), \
  $(shell find kit -name __pycache__ -prune -o -type f ! -name '.*' -print))
# A project compiles these again, as WebAssembly for its page.
PORTABLE_KIT := kit/core kit/sim kit/scene kit/web

# $(call stage,FILES,FOLDER)
stage = mkdir -p $(STAGE)/$(2) && cp --parents $(1) $(STAGE)/$(2)

.PHONY: install uninstall dist deb $(STAGE)

$(STAGE): $(BINARY) $(BUILD)/fieldbook.pc
	@rm -rf $@
	@install -D $(BINARY) $@/bin/fieldbook
	@install -Dm644 $(FB_LIBRARY) $@/lib/libfieldbook.a
	@install -Dm644 $(BUILD)/fieldbook.pc $@/lib/pkgconfig/fieldbook.pc
	@install -Dm644 tools/completion.bash $@/share/bash-completion/completions/fieldbook
	@install -Dm644 LICENSE $@/share/doc/fieldbook/LICENSE
	@cp -r docs/* $@/share/doc/fieldbook
	@mkdir -p $@/share/man/man1 && tools/manpage $(BINARY) > $@/share/man/man1/fieldbook.1
	@$(call stage,$(PUBLIC) $(PROJECT_RULES),include/fieldbook)
	@$(call stage,$(shell find $(PORTABLE_KIT) -type f ! -name '.*'),lib/fieldbook)
	@$(call stage,$(call files,notebooks-md,*.*),share/fieldbook)
	@cp $(call files,kit docs,*.schema.json) $@/share/fieldbook
	@chmod -R u=rwX,go=rX $@

$(BUILD)/fieldbook.pc: FORCE
	@mkdir -p $(@D)
	@printf '%s\n' \
	  prefix=$(call quote,$(subst $() ,\ ,$(PREFIX))) \
	  'includedir=$${prefix}/include' \
	  'libdir=$${prefix}/lib' \
	  '' \
	  'Name: fieldbook' \
	  'Description: Simulation studies with checked notebooks' \
	  'Version: $(VERSION)' \
	  'Requires: $(FB_PACKAGES)' \
	  'Cflags: -I$${includedir}/fieldbook $(FB_EXACT)' \
	  'Libs: -L$${libdir} -lfieldbook -lcsv -ludunits2 -lm -pthread' > $(TO_TARGET)

# The stage goes again, so that `sudo make install` leaves no folder that its user cannot remove.
install: $(STAGE)
	@tools/install $(call quote,$(DESTDIR)$(PREFIX)) $(STAGE); status=$$?; rm -rf $(STAGE); exit $$status

uninstall:
	@tools/install $(call quote,$(DESTDIR)$(PREFIX))

deb: override PREFIX := /usr
deb: $(STAGE)
	@kit/setup/packages require deb
	@tools/deb $(STAGE) $(VERSION) $(BUILD); status=$$?; rm -rf $(STAGE); exit $$status

dist:
	@mkdir -p $(BUILD)
	tar --exclude=__pycache__ --sort=name --owner=0 --group=0 --transform 's,^,fieldbook-$(VERSION)/,' \
	  -czf $(BUILD)/fieldbook-$(VERSION).tar.gz \
	  $(wildcard Makefile *.md LICENSE .ci .clang-* .gitignore docs figures kit models notebooks-md render studies tests tools)
