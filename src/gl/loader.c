#include "gl/gl.h"

#ifdef _WIN32

/* Declared as windows.h does, so that it may come before, after or never. */
#ifdef __cplusplus
extern "C" {
#endif
#ifndef _WINDOWS_
struct HINSTANCE__;
__declspec(dllimport) struct HINSTANCE__ *__stdcall GetModuleHandleA(const char *);
#ifdef _WIN64
typedef long long(__stdcall *elem__far_proc)();
#else
typedef int(__stdcall *elem__far_proc)();
#endif
__declspec(dllimport) elem__far_proc __stdcall GetProcAddress(struct HINSTANCE__ *, const char *);
#endif
#ifdef __cplusplus
}
#endif

/* opengl32.dll exports GL 1.1; wglGetProcAddress has the rest. */
static elem_proc elem__windows_proc(const char *name) {
    typedef elem_proc(__stdcall * wgl_loader)(const char *);
    elem_proc exported = (elem_proc)GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    elem_proc loader =
        (elem_proc)GetProcAddress(GetModuleHandleA("opengl32.dll"), "wglGetProcAddress");
    return exported ? exported : ((wgl_loader)loader)(name);
}

ELEM__PRIVATE elem_get_proc elem__default_loader(void) {
    return GetModuleHandleA("opengl32.dll") ? elem__windows_proc : NULL;
}

#else
#include <dlfcn.h>

static elem_proc elem__loaded_symbol(const char *library, const char *name) {
    elem_proc function = NULL;
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (handle) {
        void *address = dlsym(handle, name);
        memcpy(&function, &address, sizeof function);
        dlclose(handle); /* the host's own reference keeps it loaded */
    }
    return function;
}

ELEM__PRIVATE elem_get_proc elem__default_loader(void) {
    static const char *const libraries[][3] = {
        {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
        {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
        {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"}};
    for (size_t i = 0; i < ELEM__COUNT(libraries); i++) {
        elem_proc current = elem__loaded_symbol(libraries[i][0], libraries[i][1]);
        if (current && ((void *(*)(void))current)())
            return (elem_get_proc)elem__loaded_symbol(libraries[i][0], libraries[i][2]);
    }
    return NULL;
}

#endif
