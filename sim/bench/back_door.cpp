#include "sim/bench/back_door.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace zx {
namespace {

static_assert(std::endian::native == std::endian::little, "the layouts below mirror packed structs byte for byte");

struct RegisterBytes {
  std::array<std::uint8_t, 8> lows, highs;
  std::array<std::uint8_t, 3> alt_lows, alt_highs;
  std::uint16_t af, af_alt;
  std::uint8_t r, i;
};
static_assert(sizeof(RegisterBytes) == sizeof(PackedRegisters));

constexpr std::array kPairs{&CpuState::bc, &CpuState::de, &CpuState::hl,     &CpuState::sp,
                            &CpuState::ix, &CpuState::iy, &CpuState::memptr, &CpuState::pc};
constexpr std::array kAlternatePairs{&CpuState::bc_alt, &CpuState::de_alt, &CpuState::hl_alt};

enum ModeBit : unsigned { kIff1, kIff2, kIm, kHalted = 4, kFlagsFresh, kAfterEi, kAfterLdAIr, kInterrupting };

constexpr unsigned kPortsWord = 4;  // Above the AY's registers.
constexpr unsigned kAyDeselected = 16, kPagingShift = 5, kUlaShift = 11;

}  // namespace

CpuState unpack_cpu(const PackedRegisters& registers, unsigned modes) {
  const auto bytes = std::bit_cast<RegisterBytes>(registers);
  const auto mode = [modes](unsigned bit) { return (modes >> bit & 1U) != 0; };
  CpuState state;
  for (std::size_t n = 0; n < kPairs.size(); ++n) state.*kPairs[n] = bytes.highs[n] << 8 | bytes.lows[n];
  for (std::size_t n = 0; n < kAlternatePairs.size(); ++n) {
    state.*kAlternatePairs[n] = bytes.alt_highs[n] << 8 | bytes.alt_lows[n];
  }
  state.af = bytes.af;
  state.af_alt = bytes.af_alt;
  state.i = bytes.i;
  state.r = bytes.r;
  state.im = modes >> kIm & 3U;
  state.q = mode(kFlagsFresh) ? bytes.af & 0xFF : 0;
  state.iff1 = mode(kIff1);
  state.iff2 = mode(kIff2);
  state.halted = mode(kHalted);
  state.after_ei = mode(kAfterEi);
  state.after_ld_a_ir = mode(kAfterLdAIr);
  return state;
}

void pack_registers(const CpuState& state, PackedRegisters& registers) {
  RegisterBytes bytes{.af = state.af, .af_alt = state.af_alt, .r = state.r, .i = state.i};
  for (std::size_t n = 0; n < kPairs.size(); ++n) {
    bytes.lows[n] = state.*kPairs[n] & 0xFF;
    bytes.highs[n] = state.*kPairs[n] >> 8;
  }
  for (std::size_t n = 0; n < kAlternatePairs.size(); ++n) {
    bytes.alt_lows[n] = state.*kAlternatePairs[n] & 0xFF;
    bytes.alt_highs[n] = state.*kAlternatePairs[n] >> 8;
  }
  registers = std::bit_cast<PackedRegisters>(bytes);
}

unsigned pack_modes(const CpuState& state, bool interrupting) {
  const auto mode = [](bool set, unsigned bit) { return set ? 1U << bit : 0U; };
  return mode(state.iff1, kIff1) | mode(state.iff2, kIff2) | (state.im & 3U) << kIm | mode(state.halted, kHalted) |
         mode(state.q != 0, kFlagsFresh) | mode(state.after_ei, kAfterEi) | mode(state.after_ld_a_ir, kAfterLdAIr) |
         mode(interrupting, kInterrupting);
}

bool interrupting(unsigned modes) { return (modes >> kInterrupting & 1U) != 0; }

PortState unpack_ports(const PackedPorts& ports) {
  PortState state;
  std::memcpy(state.ay.data(), ports.data(), state.ay.size());
  const std::uint32_t rest = ports.at(kPortsWord);
  state.ay_selected = rest & 0x1F;
  state.paging = rest >> kPagingShift & 0x3F;
  state.ula = rest >> kUlaShift & 0x1F;
  return state;
}

void pack_ports(const PortState& state, PackedPorts& ports) {
  std::memcpy(ports.data(), state.ay.data(), state.ay.size());
  ports.at(kPortsWord) = (state.ay_selected > 15 ? kAyDeselected : state.ay_selected) |
                         (state.paging & 0x3FU) << kPagingShift | (state.ula & 0x1FU) << kUlaShift;
}

void prepare_power_on(VerilatedContext& context, std::optional<std::uint32_t> seed) {
  constexpr int kZeros = 0, kRandom = 2;
  Verilated::threadContextp(&context);
  context.threads(1);
  context.randReset(seed ? kRandom : kZeros);
  // Verilator takes a seed of 0 to mean a different one every time.
  context.randSeed(static_cast<int>(seed.value_or(0) % std::numeric_limits<int>::max()) + 1);
}

}  // namespace zx
