#pragma once
#include "gl/constants.h"
#include "base/fields.h"

#if defined(_WIN32) && !defined(_WIN64)
#define ELEM__GL_CALL __stdcall
#else
#define ELEM__GL_CALL
#endif

/* The GL functions in use: result, name without "gl", parameters. */
/* clang-format off */
#define ELEM__GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (unsigned)) \
    X(void, AttachShader, (unsigned, unsigned)) \
    X(void, BindBuffer, (unsigned, unsigned)) \
    X(void, BindBuffersBase, (unsigned, unsigned, int, const unsigned *)) \
    X(void, BindBuffersRange, (unsigned, unsigned, int, const unsigned *, const ptrdiff_t *, const ptrdiff_t *)) \
    X(void, BindFramebuffer, (unsigned, unsigned)) \
    X(void, BindImageTexture, (unsigned, unsigned, int, uint8_t, int, unsigned, unsigned)) \
    X(void, BindSampler, (unsigned, unsigned)) \
    X(void, BindTexture, (unsigned, unsigned)) \
    X(void, BindTextures, (unsigned, int, const unsigned *)) \
    X(void, BindVertexArray, (unsigned)) \
    X(void, BlendEquationSeparatei, (unsigned, unsigned, unsigned)) \
    X(void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned)) \
    X(void, BlitFramebuffer, (int, int, int, int, int, int, int, int, unsigned, unsigned)) \
    X(void, BufferData, (unsigned, ptrdiff_t, const void *, unsigned)) \
    X(void, BufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, const void *)) \
    X(unsigned, CheckFramebufferStatus, (unsigned)) \
    X(void, ClearBufferfv, (unsigned, int, const float *)) \
    X(void, ClearTexImage, (unsigned, int, unsigned, unsigned, const void *)) \
    X(void, ColorMaski, (unsigned, uint8_t, uint8_t, uint8_t, uint8_t)) \
    X(void, CompileShader, (unsigned)) \
    X(void, CopyBufferSubData, (unsigned, unsigned, ptrdiff_t, ptrdiff_t, ptrdiff_t)) \
    X(void, CopyImageSubData, (unsigned, unsigned, int, int, int, int, unsigned, unsigned, int, int, int, int, int, int, int)) \
    X(void, CreateFramebuffers, (int, unsigned *)) \
    X(unsigned, CreateProgram, (void)) \
    X(void, CreateSamplers, (int, unsigned *)) \
    X(unsigned, CreateShader, (unsigned)) \
    X(void, CreateVertexArrays, (int, unsigned *)) \
    X(void, CullFace, (unsigned)) \
    X(void, DeleteBuffers, (int, const unsigned *)) \
    X(void, DeleteFramebuffers, (int, const unsigned *)) \
    X(void, DeleteProgram, (unsigned)) \
    X(void, DeleteQueries, (int, const unsigned *)) \
    X(void, DeleteSamplers, (int, const unsigned *)) \
    X(void, DeleteShader, (unsigned)) \
    X(void, DeleteSync, (void *)) \
    X(void, DeleteTextures, (int, const unsigned *)) \
    X(void, DeleteVertexArrays, (int, const unsigned *)) \
    X(void, DepthFunc, (unsigned)) \
    X(void, DepthMask, (uint8_t)) \
    X(void, DepthRangeIndexed, (unsigned, double, double)) \
    X(void, Disable, (unsigned)) \
    X(void, Disablei, (unsigned, unsigned)) \
    X(void, DispatchCompute, (unsigned, unsigned, unsigned)) \
    X(void, DispatchComputeIndirect, (ptrdiff_t)) \
    X(void, DrawArraysIndirect, (unsigned, const void *)) \
    X(void, DrawArraysInstanced, (unsigned, int, int, int)) \
    X(void, Enable, (unsigned)) \
    X(void, Enablei, (unsigned, unsigned)) \
    X(void *, FenceSync, (unsigned, unsigned)) \
    X(void, Flush, (void)) \
    X(void, FrontFace, (unsigned)) \
    X(void, GenBuffers, (int, unsigned *)) \
    X(void, GenQueries, (int, unsigned *)) \
    X(void, GenTextures, (int, unsigned *)) \
    X(void, GenerateMipmap, (unsigned)) \
    X(void, GetAttachedShaders, (unsigned, int, int *, unsigned *)) \
    X(void, GetBufferParameteriv, (unsigned, unsigned, int *)) \
    X(void, GetBufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, void *)) \
    X(unsigned, GetError, (void)) \
    X(void, GetFloatv, (unsigned, float *)) \
    X(void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *)) \
    X(void, GetInteger64i_v, (unsigned, unsigned, int64_t *)) \
    X(void, GetIntegeri_v, (unsigned, unsigned, int *)) \
    X(void, GetIntegerv, (unsigned, int *)) \
    X(void, GetMultisamplefv, (unsigned, unsigned, float *)) \
    X(void, GetObjectLabel, (unsigned, unsigned, int, int *, char *)) \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *)) \
    X(void, GetProgramiv, (unsigned, unsigned, int *)) \
    X(void, GetQueryObjectui64v, (unsigned, unsigned, uint64_t *)) \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *)) \
    X(void, GetShaderiv, (unsigned, unsigned, int *)) \
    X(const unsigned char *, GetString, (unsigned)) \
    X(const unsigned char *, GetStringi, (unsigned, unsigned)) \
    X(void, GetSynciv, (void *, unsigned, int, int *, int *)) \
    X(void, GetTexParameteriv, (unsigned, unsigned, int *)) \
    X(void, GetTextureLevelParameteriv, (unsigned, int, unsigned, int *)) \
    X(void, GetTextureParameteriv, (unsigned, unsigned, int *)) \
    X(void, GetTextureSubImage, (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, int, void *)) \
    X(unsigned, GetUniformBlockIndex, (unsigned, const char *)) \
    X(int, GetUniformLocation, (unsigned, const char *)) \
    X(uint8_t, IsEnabled, (unsigned)) \
    X(uint8_t, IsEnabledi, (unsigned, unsigned)) \
    X(uint8_t, IsProgram, (unsigned)) \
    X(uint8_t, IsTexture, (unsigned)) \
    X(uint8_t, IsVertexArray, (unsigned)) \
    X(void, LinkProgram, (unsigned)) \
    X(void, NamedFramebufferDrawBuffers, (unsigned, int, const unsigned *)) \
    X(void, NamedFramebufferTexture, (unsigned, unsigned, unsigned, int)) \
    X(void, ObjectLabel, (unsigned, unsigned, int, const char *)) \
    X(void, PixelStorei, (unsigned, int)) \
    X(void, PolygonMode, (unsigned, unsigned)) \
    X(void, PolygonOffset, (float, float)) \
    X(void, PopDebugGroup, (void)) \
    X(void, ProgramUniform1i, (unsigned, int, int)) \
    X(void, ProvokingVertex, (unsigned)) \
    X(void, PushDebugGroup, (unsigned, unsigned, int, const char *)) \
    X(void, QueryCounter, (unsigned, unsigned)) \
    X(void, ReadBuffer, (unsigned)) \
    X(void, SamplerParameteri, (unsigned, unsigned, int)) \
    X(void, ScissorIndexed, (unsigned, int, int, int, int)) \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *)) \
    X(void, StencilFuncSeparate, (unsigned, unsigned, int, unsigned)) \
    X(void, StencilMaskSeparate, (unsigned, unsigned)) \
    X(void, StencilOpSeparate, (unsigned, unsigned, unsigned, unsigned)) \
    X(void, TexParameteri, (unsigned, unsigned, int)) \
    X(void, TexStorage2D, (unsigned, int, unsigned, int, int)) \
    X(void, TexStorage2DMultisample, (unsigned, int, unsigned, int, int, uint8_t)) \
    X(void, TexStorage3D, (unsigned, int, unsigned, int, int, int)) \
    X(void, TexSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
    X(void, TexSubImage3D, (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void *)) \
    X(void, TextureBarrier, (void)) \
    X(void, UniformBlockBinding, (unsigned, unsigned, unsigned)) \
    X(void, UseProgram, (unsigned)) \
    X(void, ViewportIndexedf, (unsigned, float, float, float, float))

typedef struct elem__gl {
#define ELEM__GL_MEMBER(result, name, parameters) result (ELEM__GL_CALL *name) parameters; /* NOLINT */
    ELEM__GL_FUNCTIONS(ELEM__GL_MEMBER)
    void (ELEM__GL_CALL *Barrier)(unsigned); /* windows.h has a macro named MemoryBarrier */
    int compatibility;     /* the context has fixed-function state too */
    int seamless_textures; /* a cubemap can be seamless by itself */
    int polygon_mode;      /* GL_POLYGON_MODE can be read, and so put back */
    int parallel_compile;  /* GL_COMPLETION_STATUS can be read */
    int max_draw_buffers;
} elem__gl;
/* clang-format on */

/* Fills the table from the current context, or names what that lacks. */
ELEM__PRIVATE elem_result elem__gl_load(elem__gl *gl, elem__env *env, elem_get_proc get_proc);
ELEM__PRIVATE int elem__gl_integer(const elem__gl *gl, unsigned name);

/* The loader of the GL library that the process already has, or NULL. */
ELEM__PRIVATE elem_get_proc elem__default_loader(void);
