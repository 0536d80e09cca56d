// The innermost loop. It is compiled in one piece with the model, and from a profile: see cmake/tuning.cmake.
#pragma once

#include <Vsim_top.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/model/pins.hpp"

namespace zx {

// Records and ticks, at least once, until `pins` is full or a pin of `events` is asserted. Returns the number of
// clocks. `driven` is added to each record, and peek_i lasts for the first clock. The model must be enabled, out of
// reset, and evaluated since any other input changed.
std::size_t run_clocks(Vsim_top& top, std::span<Pins> pins, std::uint64_t events, std::uint64_t driven);

}  // namespace zx
