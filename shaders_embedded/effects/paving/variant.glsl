#pragma once

// Each program is compiled with its own text in place of this file. PLAIN is for ELEM_QUALITY_LOW,
// and TURNED for patches that have axes of their own.
const bool PLAIN = false, TURNED = true;
