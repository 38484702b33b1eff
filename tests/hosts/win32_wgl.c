#ifdef _WIN32
#include <windows.h>

#include <GL/gl.h>

#include "frame.h"

int main(void) {
    HDC device = GetDC(CreateWindowA("STATIC", "host", WS_POPUP | WS_VISIBLE, 0, 0, SIDE, SIDE,
                                     NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                    .nVersion = 1,
                                    .cColorBits = 32,
                                    .cDepthBits = 24,
                                    .dwFlags =
                                        PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    wglMakeCurrent(device, wglCreateContext(device));
    return draw_and_check(NULL, camera, projection);
}
#endif
