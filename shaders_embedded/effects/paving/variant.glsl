#pragma once

// Each program is compiled with its own text in place of this file, so a shader includes it once,
// first. PLAIN is for ELEM_QUALITY_LOW, and TURNED for patches that have axes of their own. The text
// also defines ELEM_GPU_IN_THE_OPEN.
const bool PLAIN = false, TURNED = true;
