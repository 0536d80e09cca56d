// The machine's pins during one pixel clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace zx {

// Bit positions match probe_o of rtl/sim/sim_top.sv. A set bit means "asserted", also where the real pin is active low.
struct Pins {
  static constexpr std::uint64_t kM1 = 1ULL << 24;
  static constexpr std::uint64_t kMreq = 1ULL << 25;
  static constexpr std::uint64_t kIorq = 1ULL << 26;
  static constexpr std::uint64_t kRd = 1ULL << 27;
  static constexpr std::uint64_t kWr = 1ULL << 28;
  static constexpr std::uint64_t kRfsh = 1ULL << 29;
  static constexpr std::uint64_t kBusak = 1ULL << 30;
  static constexpr std::uint64_t kHalt = 1ULL << 31;
  static constexpr std::uint64_t kCpuClock = 1ULL << 32;  // High in the first half of a T-state, and while stalled.
  static constexpr std::uint64_t kInt = 1ULL << 33;       // The ULA's, without an expansion's.
  static constexpr std::uint64_t kNmi = 1ULL << 34;
  static constexpr std::uint64_t kWait = 1ULL << 35;
  static constexpr std::uint64_t kBusrq = 1ULL << 36;
  // From the back door, in the first half of T1: an instruction, a halted fetch or an interrupt response starts here.
  static constexpr std::uint64_t kBoundary = 1ULL << 37;
  // With kBoundary: the opcode at this address will not run, because of HALT or an interrupt.
  static constexpr std::uint64_t kDiverted = 1ULL << 38;
  // The same bit without kBoundary: the CPU drives the data bus. Not from CpuBench.
  static constexpr std::uint64_t kDrivesData = kDiverted;
  static constexpr std::uint64_t kMic = 1ULL << 39;
  static constexpr std::uint64_t kBlank = 1ULL << 44;
  static constexpr std::uint64_t kHsync = 1ULL << 45;
  static constexpr std::uint64_t kVsync = 1ULL << 46;
  static constexpr std::uint64_t kEar = 1ULL << 47;  // The tape input.

  std::uint64_t bits = 0;

  bool has(std::uint64_t pin) const { return (bits & pin) != 0; }
  std::uint16_t address() const { return static_cast<std::uint16_t>(bits); }
  std::uint8_t data() const { return static_cast<std::uint8_t>(bits >> 16); }
  std::uint8_t colour() const { return (bits >> 40) & 0xF; }  // From bit 0: blue, red, green, bright.
  std::uint16_t audio() const { return static_cast<std::uint16_t>(bits >> 48); }  // AY and beeper, 0 when silent.
};

// The first index from `from` on where a pin of `mask` differs from `level`, or the size.
inline std::size_t find_change(std::span<const Pins> pins, std::size_t from, std::uint64_t mask, std::uint64_t level) {
  constexpr std::size_t kStride = 16;  // The pins asked for change rarely, so look at many clocks at once.
  for (; from + kStride <= pins.size(); from += kStride) {
    std::uint64_t changed = 0;
#pragma GCC unroll 8
    for (std::size_t n = 0; n < kStride; ++n) changed |= pins[from + n].bits ^ level;
    if ((changed & mask) != 0) break;
  }
  while (from < pins.size() && ((pins[from].bits ^ level) & mask) == 0) ++from;
  return from;
}

}  // namespace zx
