# Examples for libraries that the user has, on Linux with X11:
#   make build/hosts/raylib RAYLIB=DIR    a checkout, with src/libraylib.a built
#   make build/hosts/sokol SOKOL=DIR      the folder of sokol_gfx.h

HOST_COMPILE = $(CC) -std=gnu99 $(OPT) $(WARNINGS) -Ibuild/include $(CFLAGS) $< -o $@

build/hosts/raylib: examples/hosts/raylib.c build/include/elements.h
	$(if $(RAYLIB),,$(error Set RAYLIB to the folder that holds src/libraylib.a))
	@mkdir -p $(@D)
	$(HOST_COMPILE) -isystem $(RAYLIB)/src -L$(RAYLIB)/src -lraylib -lX11 -lm -ldl -pthread

build/hosts/sokol: examples/hosts/sokol.c build/include/elements.h
	$(if $(SOKOL),,$(error Set SOKOL to the folder that holds sokol_gfx.h))
	@mkdir -p $(@D)
	$(HOST_COMPILE) -isystem $(SOKOL) -lGL -lX11 -lXi -lXcursor -lm -ldl -pthread
