# Installing. The program finds its files from its own path, so PREFIX is not compiled in.

PREFIX ?= /usr/local
TOP = $(DESTDIR)$(PREFIX)
VERSION := $(shell sed -n 's/.*CLDIVERGE_VERSION "\(.*\)"/\1/p' core/base/version.h)
HELPERS := $(addprefix $(BUILD)/cldiverge-,worker harness mutator.so capture.so)
DEB_ROOT := $(BUILD)/deb

.PHONY: install uninstall deb

$(BUILD)/cldiverge.1: packaging/man-page.sh $(BUILD)/cldiverge
	@$^ >$@

install: all $(BUILD)/cldiverge.1 ## install under PREFIX (/usr/local), staged in DESTDIR
	install -D -t "$(TOP)/bin" $(BUILD)/cldiverge
	install -D -t "$(TOP)/lib/cldiverge" $(HELPERS)
	@for folder in seeds corpus corpus/regressions; do \
		find $$folder -maxdepth 1 -name '*.cl' -exec install -D -m 644 -t "$(TOP)/share/cldiverge/$$folder" {} + || exit; done
	install -D -m 644 -t "$(TOP)/share/doc/cldiverge" README.md CHANGELOG.md LICENSE
	install -D -m 644 -t "$(TOP)/share/doc/cldiverge/docs" docs/*.*
	install -D -m 644 -t "$(TOP)/share/doc/cldiverge/docs/reports" docs/reports/*
	cp -R contrib "$(TOP)/share/doc/cldiverge/"
	install -D -m 644 -t "$(TOP)/share/man/man1" $(BUILD)/cldiverge.1
	install -D -m 644 packaging/completion.bash "$(TOP)/share/bash-completion/completions/cldiverge"

uninstall: ## remove what `make install` put there
	rm -f "$(TOP)/bin/cldiverge" "$(TOP)/share/man/man1/cldiverge.1" "$(TOP)/share/bash-completion/completions/cldiverge"
	rm -rf "$(TOP)/lib/cldiverge" "$(TOP)/share/cldiverge" "$(TOP)/share/doc/cldiverge"

deb: override DESTDIR := $(DEB_ROOT)
deb: override PREFIX := /usr
deb: install ## build a Debian package in the build folder
	gzip -9nf $(DEB_ROOT)/usr/share/man/man1/cldiverge.1
	mv $(DEB_ROOT)/usr/share/doc/cldiverge/LICENSE $(DEB_ROOT)/usr/share/doc/cldiverge/copyright
	install -d -m 755 $(DEB_ROOT)/DEBIAN
	sed -e 's/@VERSION@/$(VERSION)/; s/@LLVM@/$(patsubst llvm-%,%,$(notdir $(LLVM)))/g' \
		-e "s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" packaging/control >$(DEB_ROOT)/DEBIAN/control
	dpkg-deb --root-owner-group -Zgzip --build $(DEB_ROOT) $(BUILD)
	rm -rf $(DEB_ROOT)
