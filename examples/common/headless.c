#include "common/headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

/* The first device that works: a GPU if there is one, else Mesa's software renderer. */
static EGLDisplay first_display(void) {
    static EGLDisplay display;
    if (display)
        return display;
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (query)
        query(16, devices, &count);
    for (int i = 0; i < count; i++) {
        display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(display, NULL, NULL))
            return display;
    }
    fprintf(stderr, "EGL found no device to render with\n");
    exit(1);
}

void *headless_open(int major, int minor, int flags) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 minor,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 flags & HEADLESS_COMPATIBILITY
                                     ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                     : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_CONTEXT_OPENGL_DEBUG,
                                 !(flags & HEADLESS_NO_DEBUG),
                                 EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(first_display(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!context) {
        fprintf(stderr, "EGL gave no OpenGL %d.%d context\n", major, minor);
        exit(1);
    }
    headless_make_current(context);
    gladLoadGL(headless_get_proc);
    return context;
}

void headless_make_current(void *context) {
    eglMakeCurrent(first_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void headless_close(void *context) {
    headless_make_current(EGL_NO_CONTEXT);
    eglDestroyContext(first_display(), context);
}

GLADapiproc headless_get_proc(const char *name) {
    return eglGetProcAddress(name);
}
