#include <GL/glew.h>
#include <SDL2/SDL.h>

#include "frame.h"

int main(int argc, char **argv) {
    (void)argv;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_CreateContext(SDL_CreateWindow("host", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL));
    glewInit();
    return draw_and_check(argc > 1 ? NULL : ELEM_GET_PROC(SDL_GL_GetProcAddress), camera,
                          projection);
}
