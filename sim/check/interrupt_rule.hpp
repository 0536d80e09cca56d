// When the CPU must, may and must not answer INT and NMI.
#pragma once

#include <vector>

#include "sim/check/checks.hpp"
#include "sim/check/timeline_reader.hpp"

namespace zx {

enum class StepKind : std::uint8_t { kInstruction, kHaltedFetch, kInterrupt, kNmi };

class InterruptRule {
 public:
  explicit InterruptRule(const CheckSetup& setup);

  // What came before `now` is unknown, so the next step may be a response.
  void restart(Clock now);
  // Looks at the lines as the CPU does, at the rising edge that opens the last T-state of a step.
  void sample(StepKind kind, const BusCycle& last, bool int_enabled);
  // What is wrong with this as the next step; empty if nothing is.
  std::string_view objection(StepKind next) const;

 private:
  enum class Due : std::uint8_t { kNo, kPerhaps, kYes };

  bool int_low(Clock edge);

  Timing timing_;
  Clock frame_start_ = 0;  // Saves a division at each instruction.
  TimelineReader<ExpansionLines> lines_;
  std::vector<Clock> nmi_edges_;
  std::size_t next_nmi_ = 0;
  Due int_due_ = Due::kPerhaps;
  Due nmi_due_ = Due::kPerhaps;
  bool nmi_may_wait_ = false;
};

}  // namespace zx
