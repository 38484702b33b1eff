#pragma once
#include "world/view.h"

/* GLSL for the host's shaders, to go right after their `#version 330` (or later) line. Positions
 * and directions are in the host's world, colours in output units.
 *
 *   vec3 elem_shade(vec3 position, vec3 normal, vec3 albedo, float roughness)   all the light
 *   vec3 elem_shade(vec3 position, vec3 normal, vec3 color, float roughness, float metalness)
 *   vec3 elem_sun_direction()                    toward the main light
 *   vec3 elem_sun(vec3 position, vec3 normal)    its colour there, under shadows and clouds
 *   vec3 elem_ambient(vec3 normal)               sky light on a white matte surface on the ground
 *   vec3 elem_ambient_at(vec3 position, vec3 normal)    the same at any height, and under roofs
 *   vec3 elem_reflection(vec3 direction, float roughness)
 *   vec3 elem_lamps(vec3 position, vec3 normal)  lamps and fires on a white matte surface
 *   void elem_weathered(vec3 position, inout vec3 normal, inout vec3 albedo, inout float roughness)
 *   vec3 elem_fog(vec3 color, vec3 position)     for transparents, drawn after elem_draw
 *   vec3 elem_fog_transmittance(vec3 position)   the same for additive ones: multiply by it
 *   vec3 elem_tonemap(vec3 radiance)             the tone curve alone; needs no elem_bind
 *   vec3 elem_finish(vec3 radiance, vec2 frag_coord)    what the library writes to this target
 *
 * The text lives as long as the context. NULL on failure. */
ELEM_API const char *elem_glsl(elem_context *el);

/* For a host that takes a shader as one string: `source` with elem_glsl after its #version and
 * #extension lines. A source with no #version gets 330. A byte order mark is dropped, and errors
 * keep their line numbers. The text lives until the next such call. NULL on failure. */
ELEM_API const char *elem_glsl_insert(elem_context *el, const char *source);

#define ELEM_BIND_TEXTURE_UNITS 15

/* Feeds a linked program that holds elem_glsl, for one view and the bound framebuffer. This call
 * alone leaves GL state changed: the uniform buffer at `uniform_binding`, and textures and samplers
 * on one unit for each texture that the program reads, ELEM_BIND_TEXTURE_UNITS at most, from
 * `first_texture_unit` on. Call it after the frame's updates, and again for each view. Only what
 * the program reads is computed. */
ELEM_API elem_result elem_bind(elem_context *el, const elem_view *view, unsigned program,
                               int first_texture_unit, int uniform_binding);
