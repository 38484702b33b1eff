/* The one translation unit that holds the implementation. */
#define ELEMENTS_IMPLEMENTATION
#include "elements.h"
