#pragma once

// For a shader whose loops run no slower rolled. NVIDIA makes machine code on the host's thread, and
// is a third quicker so. Other compilers ignore this.
#pragma optionNV(unroll none)
