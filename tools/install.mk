# make install (PREFIX, DESTDIR) and make dist.
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define ELEM_VERSION "\(.*\)"/\1/p' src/base/api.h)
SHARE = $(DESTDIR)$(PREFIX)/share

.PHONY: install dist
install: elements.h
	install -d '$(DESTDIR)$(PREFIX)/include' '$(SHARE)/pkgconfig' '$(SHARE)/cmake/elements'
	install -m 644 elements.h '$(DESTDIR)$(PREFIX)/include'
	install -m 644 tools/cmake/elements-config.cmake '$(SHARE)/cmake/elements'
	sed 's|@VERSION@|$(VERSION)|' tools/cmake/elements-config-version.cmake.in \
	    > '$(SHARE)/cmake/elements/elements-config-version.cmake'
	sed 's|@VERSION@|$(VERSION)|; s|@PREFIX@|$(PREFIX)|' tools/elements.pc.in \
	    > '$(SHARE)/pkgconfig/elements.pc'

dist: elements.h
	tar czf build/elements-$(VERSION).tar.gz --owner=0 --group=0 \
	    --transform 's|^|elements-$(VERSION)/|' $(filter-out build compile_commands.json,$(wildcard *)) \
	    .ci .clang-format .clang-tidy
	@echo "Wrote build/elements-$(VERSION).tar.gz"
