#pragma once

// Each program is compiled with its own text in place of this file. BARE is for dry land with no
// lamps, roofs, shelters or shadow map, whose code would take registers even when it is not run.
const bool BARE = false;
