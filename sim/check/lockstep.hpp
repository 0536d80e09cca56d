// Runs libz80ex beside the RTL, and stops at the first step whose registers, bus cycles or T-states differ.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/check/checks.hpp"
#include "sim/check/interrupt_rule.hpp"
#include "sim/check/reference_z80.hpp"

namespace zx {

class Lockstep : public Check {
 public:
  explicit Lockstep(const CheckSetup& setup);

  std::string_view name() const override { return "lockstep"; }
  bool wants_boundaries() const override { return true; }
  void on_boundaries(std::span<const BoundaryState> states) override;
  void on_cycles(std::span<const BusCycle> completed) override;
  void on_restart(Clock now, const CpuState& cpu, const PortState& ports) override;
  void on_poke(unsigned bank, unsigned offset, std::span<const std::uint8_t> bytes) override;

  // How many steps of this kind have been compared.
  std::uint64_t compared(StepKind kind) const { return compared_[static_cast<unsigned>(kind)]; }

 private:
  struct PastStep {
    StepKind kind = StepKind::kInstruction;
    std::uint16_t pc = 0;
    std::array<std::uint8_t, 4> bytes{};
  };

  void finish_step_if_whole();
  void adopt(const BoundaryState& boundary);
  void follow_cycles();
  void compare_step(const CpuState& seen);
  const Step& run_reference(StepKind kind);
  void compare_bus(StepKind kind, const Step& step, const CpuState& seen) const;
  std::string recent_steps() const;
  [[noreturn]] void fail(const std::string& difference, const CpuState& seen) const;

  ShadowMemory memory_;
  ReferenceZ80 reference_;
  InterruptRule interrupts_;

  std::vector<BoundaryState> boundaries_;  // From next_boundary_ on, those whose step is still to be compared.
  std::size_t next_boundary_ = 0;
  std::vector<BusCycle> cycles_;  // Of the step under way.
  bool in_step_ = false;          // Whether the reference stands where that step began.

  std::array<PastStep, 8> past_{};
  std::uint64_t steps_ = 0;
  std::array<std::uint64_t, 4> compared_{};
};

}  // namespace zx
