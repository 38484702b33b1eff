#pragma once

// True for ELEM_QUALITY_LOW, whose programs are compiled with their own text in place of this file.
const bool PLAIN = false;
