// A run of consecutive clocks, as the machine publishes it.
#pragma once

#include <cstddef>
#include <span>

#include "sim/model/observer.hpp"

namespace zx {

struct PinBatch {
  Clock first = 0;
  std::span<const Pins> pins;
  std::span<const BoundaryState> boundaries;
  std::uint16_t pc_before = 0;  // The instruction under way as the batch begins.

  Clock end() const { return first + pins.size(); }

  // The instruction under way in the clock at `index`.
  std::uint16_t pc_at(std::size_t index) const {
    for (std::size_t n = index + 1; n-- > 0;) {
      if (pins[n].has(Pins::kBoundary)) return pins[n].address();
    }
    return pc_before;
  }
};

}  // namespace zx
