// Predicts each wait state and each T-state of a released bus from what a device did to WAIT and BUSRQ.
#pragma once

#include <optional>

#include "sim/check/checks.hpp"
#include "sim/check/timeline_reader.hpp"

namespace zx {

class RequestCheck : public Check {
 public:
  explicit RequestCheck(const CheckSetup& setup) : lines_(setup.expansion) {}

  std::string_view name() const override { return "WAIT and BUSRQ"; }
  void on_cycles(std::span<const BusCycle> completed) override;
  void on_restart(Clock /*now*/, const CpuState& /*cpu*/, const PortState& /*ports*/) override;

 private:
  // The internal T-states since the last bus cycle. Bit n of each mask stands for the moment before the nth.
  struct InternalRun {
    CycleKind follows = CycleKind::kFetch;
    unsigned length = 0;
    unsigned requested = 0;
    unsigned granted = 0;
  };

  void check_waits(const BusCycle& cycle);
  void check_release(const BusCycle& cycle);
  void check_internal_tstates(const BusCycle& next);
  [[noreturn]] void fail(const BusCycle& cycle, std::string_view what) const;

  TimelineReader<ExpansionLines> lines_;
  std::optional<bool> requested_;  // BUSRQ at the edge that opened the last T-state, where that edge is known.
  bool released_ = false;
  InternalRun run_;
};

}  // namespace zx
