#include "sim/check/interrupt_rule.hpp"

#include <algorithm>

#include "sim/check/cycle_facts.hpp"

namespace zx {

InterruptRule::InterruptRule(const CheckSetup& setup) : timing_(timing_of(setup.machine)), lines_(setup.expansion) {
  ExpansionLines before = 0;
  for (const auto& [clock, lines] : setup.expansion) {
    if ((lines & ~before & kPullNmi) != 0) nmi_edges_.push_back(clock);
    before = lines;
  }
}

void InterruptRule::restart(Clock now) {
  next_nmi_ = std::ranges::lower_bound(nmi_edges_, now) - nmi_edges_.begin();
  int_due_ = Due::kPerhaps;
  nmi_due_ = next_nmi_ > 0 ? Due::kPerhaps : Due::kNo;
}

// `edge` opens a T-state. The ULA's INT is first seen at the edge that opens T = -1.
bool InterruptRule::int_low(Clock edge) {
  const Clock shifted = edge + 2;
  if (shifted - frame_start_ >= timing_.frame_clocks()) frame_start_ = shifted - shifted % timing_.frame_clocks();
  return shifted - frame_start_ < Clock{2} * timing_.interrupt_tstates || (lines_.at(edge - 1) & kPullInt) != 0;
}

void InterruptRule::sample(StepKind kind, const BusCycle& last, bool int_enabled) {
  // Sources do not say whether an interrupt is sampled before or after the bus is lent.
  const auto edge = last.kind == CycleKind::kReleased ? std::nullopt : last_tstate_start(last);

  int_due_ = !int_enabled ? Due::kNo : !edge ? Due::kPerhaps : int_low(*edge) ? Due::kYes : Due::kNo;

  if (kind == StepKind::kNmi) nmi_due_ = Due::kNo;
  const Clock deadline = edge && kind != StepKind::kNmi ? *edge : last.end();
  for (; next_nmi_ < nmi_edges_.size() && nmi_edges_[next_nmi_] < deadline; ++next_nmi_) {
    // Real chips lose an edge that comes during the response to the one before.
    nmi_due_ = std::max(nmi_due_, kind == StepKind::kNmi ? Due::kPerhaps : Due::kYes);
  }
  nmi_may_wait_ = !edge;
}

std::string_view InterruptRule::objection(StepKind next) const {
  if (next == StepKind::kNmi) return nmi_due_ == Due::kNo ? "the CPU answers an NMI, but none is pending" : "";
  if (nmi_due_ == Due::kYes && !nmi_may_wait_) return "the CPU ignores a pending NMI";
  if (next == StepKind::kInterrupt) {
    return int_due_ == Due::kNo ? "the CPU acknowledges an interrupt, but INT was high or disabled" : "";
  }
  return int_due_ == Due::kYes ? "the CPU ignores INT, which was low and enabled" : "";
}

}  // namespace zx
