#pragma once
#include <stddef.h>
#include <stdint.h>

#ifndef ELEM_API
#if defined(ELEMENTS_STATIC) && defined(__GNUC__)
#define ELEM_API static __attribute__((unused))
#elif defined(ELEMENTS_STATIC)
#define ELEM_API static
#else
#define ELEM_API extern
#endif
#endif
