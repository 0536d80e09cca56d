// Seeded random work for the CPU, to run under lockstep.
#pragma once

#include <cstdint>

#include "sim/model/stimulus.hpp"

namespace zx {

// Pulses of each of `lines`, of random length and at random moments, from clock `first` up to `end`.
// The gaps between them are divided by `rate`.
Timeline<ExpansionLines> random_expansion(std::uint32_t seed, ExpansionLines lines, Clock first, Clock end,
                                          unsigned rate = 1);

}  // namespace zx
