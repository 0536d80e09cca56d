// libz80ex with its gaps filled: what a real Z80 does in each step, and on which bus cycles.
#pragma once

#include <cstdint>

#include "sim/check/shadow_memory.hpp"
#include "sim/check/z80ex_gaps.hpp"

struct _z80_cpu_context;

namespace zx {

class ReferenceZ80 {
 public:
  explicit ReferenceZ80(ShadowMemory& memory);
  ReferenceZ80(const ReferenceZ80&) = delete;
  ReferenceZ80& operator=(const ReferenceZ80&) = delete;
  ~ReferenceZ80();

  void load(const CpuState& cpu);
  const CpuState& state() const { return step_.after; }

  // Each result holds until the next call.
  const Step& run_instruction(std::uint8_t port_data);
  const Step& run_halted_fetch();
  const Step& run_nmi();
  // In mode 0, `vector` must not be a prefix.
  const Step& run_interrupt(std::uint8_t vector, std::uint8_t port_data);

 private:
  struct Callbacks;

  void begin_step();
  void begin_response(CycleKind kind, std::uint8_t data);
  const Step& end_instruction();
  const Step& end_response();
  std::uint8_t record(CycleKind kind, std::uint16_t address, std::uint8_t data);
  void read_registers(bool all);

  ShadowMemory& memory_;
  _z80_cpu_context* cpu_;
  Step step_;
  std::uint8_t port_data_ = 0xFF;
  bool vector_taken_ = false;
};

}  // namespace zx
