/* A raylib game with a sky, shadows, weather and two kinds of billboard.
 *   make build/hosts/raylib RAYLIB=path/to/raylib
 *   build/hosts/raylib [HOUR [storm|fair [FILE.png]]] */
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

#include <stdlib.h>
#include <string.h>

/* Cut-outs join the opaque scene, and write depth only where they show. */
static const char *const cut_out_source =
    "#version 330\n"
    "in vec2 fragTexCoord;\n"
    "in vec4 fragColor;\n"
    "uniform sampler2D texture0;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texture(texture0, fragTexCoord) * fragColor;\n"
    "    if (color.a < 0.5) discard;\n"
    "    color.a = 1.0;\n"
    "}\n";

/* Soft ones come afterwards, and light and fog themselves. A batch's vertices are in the world. */
static const char *const soft_vertex_source = "#version 330\n"
                                              "in vec3 vertexPosition;\n"
                                              "in vec2 vertexTexCoord;\n"
                                              "uniform mat4 mvp;\n"
                                              "out vec3 position;\n"
                                              "out vec2 uv;\n"
                                              "void main() {\n"
                                              "    position = vertexPosition;\n"
                                              "    uv = vertexTexCoord;\n"
                                              "    gl_Position = mvp * vec4(position, 1.0);\n"
                                              "}\n";
static const char *const soft_source =
    "#version 330\n"
    "in vec3 position;\n"
    "in vec2 uv;\n"
    "uniform sampler2D texture0;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec4 texel = texture(texture0, uv);\n"
    "    vec3 lit = elem_shade(position, vec3(0, 1, 0), pow(texel.rgb, vec3(2.2)), 1.0);\n"
    "    color = vec4(elem_finish(elem_fog(lit, position), gl_FragCoord.xy), texel.a);\n"
    "}\n";

enum { FIRST_UNIT = 16 }; /* raylib's materials use units 0 to 11 */

static Camera camera = {{7, 2.2f, 12}, {0, 2.4f, 0}, {0, 1, 0}, 55, CAMERA_PERSPECTIVE};
static Shader cut_out;
static Texture tree;

static Texture paint_tree(void) {
    Image image = GenImageColor(128, 128, BLANK);
    ImageDrawRectangle(&image, 60, 64, 8, 64, BROWN);
    for (int i = 0; i < 160; i++) {
        float out = 3 * sqrtf((float)i), angle = 2.4f * (float)i;
        ImageDrawCircle(&image, 64 + (int)(out * cosf(angle)), 46 + (int)(out * sinf(angle)), 4,
                        (Color){(unsigned char)(70 + i * 7 % 40), 150, 60, 255});
    }
    Texture texture = LoadTextureFromImage(image);
    UnloadImage(image);
    return texture;
}

static void draw_world(void) {
    DrawPlane((Vector3){0, 0, 0}, (Vector2){2000, 2000}, (Color){150, 150, 130, 255});
    for (int i = 0; i < 6; i++) {
        DrawCube((Vector3){2.5f * (float)i - 8, 2, -2}, 0.7f, 4, 0.7f, BEIGE);
        DrawCube((Vector3){(float)(i * 5 % 9 - 5), 0.4f, (float)(i + 1)}, 0.8f, 0.8f, 0.8f,
                 i & 1 ? MAROON : DARKBLUE);
    }
    DrawCube((Vector3){-1.75f, 4.25f, -2}, 14, 0.5f, 2, BEIGE);
    BeginShaderMode(cut_out);
    for (int i = 0; i < 8; i++)
        DrawBillboard(camera, tree, (Vector3){(float)(7 - 4 * i), 2.5f, (float)(3 - i * 9 % 20)}, 5,
                      WHITE);
    EndShaderMode();
    rlDrawRenderBatchActive();
}

static void set_matrices(const float *view, const float *projection) {
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlMultMatrixf(projection);
    rlMatrixMode(RL_MODELVIEW);
    rlLoadIdentity();
    rlMultMatrixf(view);
}

int main(int argc, char **argv) {
    SetConfigFlags(FLAG_MSAA_4X_HINT);
    InitWindow(800, 450, "elements.h in raylib");
    elem_context *el = elem_create(NULL);
    if (!el)
        return 1;
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);

    Image blot = GenImageGradientRadial(64, 64, 0.2f, SKYBLUE, Fade(SKYBLUE, 0));
    Texture wisp = LoadTextureFromImage(blot);
    Shader soft = LoadShaderFromMemory(soft_vertex_source, elem_glsl_insert(el, soft_source));
    cut_out = LoadShaderFromMemory(NULL, cut_out_source);
    tree = paint_tree();
    UnloadImage(blot);

    for (int done = 0; !done && !WindowShouldClose();) {
        if (argc <= 3)
            UpdateCamera(&camera, CAMERA_ORBITAL);
        BeginDrawing();
        ClearBackground(RAYWHITE);
        BeginMode3D(camera);
        draw_world();

        elem_set_time(el, GetTime());
        elem_outdoors_update(outdoors, argc > 1 ? strtod(argv[1], NULL) : 15,
                             argc > 2 && !strcmp(argv[2], "storm") ? &storm : NULL);
        elem_view view = elem_view_make(MatrixToFloat(rlGetMatrixModelview()),
                                        MatrixToFloat(rlGetMatrixProjection()));
        for (elem_view pass; elem_outdoors_next(outdoors, view.view, view.projection, &pass);) {
            set_matrices(pass.view, pass.projection);
            draw_world();
        }
        set_matrices(view.view, view.projection);

        elem_bind(el, &view, soft.id, FIRST_UNIT, 0);
        BeginShaderMode(soft);
        DrawBillboard(camera, wisp, (Vector3){1, 1.6f, 5}, 1.5f, WHITE);
        EndShaderMode();
        EndMode3D();

        if (argc > 3) {
            Image picture = LoadImageFromScreen();
            ExportImage(picture, argv[3]);
            UnloadImage(picture);
            done = 1;
        }
        DrawFPS(10, 10);
        EndDrawing();
    }
    elem_destroy(el);
    CloseWindow();
    return 0;
}
