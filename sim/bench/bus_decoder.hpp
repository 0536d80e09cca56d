// Turns the CPU's pins into bus cycles, and is the bus protocol check: it accepts only the Z80's own waveforms.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/bench/pin_batch.hpp"

namespace zx {

class BusDecoder {
 public:
  // Appends the cycles that end in the batch. At a violation it appends those before it, and throws CheckFailure.
  void decode(const PinBatch& batch, std::vector<BusCycle>& cycles);
  // An internal T-state looks like T1 of a port access until the next one. This says that a fetch is next.
  void reach_boundary(std::vector<BusCycle>& cycles);
  // Forgets the cycle under way.
  void restart() { *this = BusDecoder(); }

 private:
  void take_tstate(Clock clock, Pins first_half, Pins second_half, std::vector<BusCycle>& cycles);
  void take_stall(Clock clock, Pins first_half, Pins second_half);
  unsigned open_cycle(Clock clock, Pins& first_half, Pins& second_half);
  unsigned turn_to_port(Pins first_half);

  [[noreturn, gnu::noinline]] void fail(Clock clock, std::string_view detail) const;
  [[noreturn, gnu::noinline]] void fail_strobes(Clock clock, std::string_view expected, Pins first_half,
                                                Pins second_half) const;
  [[noreturn, gnu::noinline]] void fail_address(Clock clock, std::string_view when, std::uint16_t held, Pins first_half,
                                                Pins second_half) const;
  [[noreturn, gnu::noinline]] void fail_pins(Clock clock, unsigned phase, std::uint64_t wrong, Pins first_half,
                                             Pins second_half) const;

  BusCycle cycle_;
  std::uint8_t expected_ = 0;  // A row of the table in the .cpp; the first is "between cycles".
  std::uint8_t stall_ = 0;     // So far in this T-state.
  std::uint16_t address_ = 0;  // What the bus must go on showing.
  bool drove_in_t1_ = false;   // Of what may be an internal T-state or a port access.
  std::uint16_t address_before_ = 0;
  std::optional<std::uint64_t> halt_;  // The pin's bit, once a clock has been seen.
  std::optional<Pins> unpaired_;       // A first half with which the last batch ended.
};

}  // namespace zx
