#include "sim/check/request_check.hpp"

#include <fmt/format.h>

#include <bit>

#include "sim/check/cycle_facts.hpp"
#include "sim/model/errors.hpp"

namespace zx {
namespace {

// Which of a run of internal T-states start a machine cycle, as Zilog's manual divides the instructions.
unsigned machine_cycle_starts(unsigned length, CycleKind follows) {
  switch (length) {
    case 4:  // RLD and RRD
    case 5:  // JR, (IX+d), CPI, and the repeat of INIR and OTIR
      return 1;
    case 7:  // LDIR's write of 5 and its repeat; the 4 and 3 of ADD HL
      return follows == CycleKind::kWrite ? 1U << 2 : 1U | 1U << 4;
    case 10:  // CPIR
      return 1U | 1U << 5;
    default:  // One or two only lengthen the cycle before them.
      return 0;
  }
}

}  // namespace

void RequestCheck::on_restart(Clock /*now*/, const CpuState& /*cpu*/, const PortState& /*ports*/) {
  requested_.reset();
  run_ = {};
}

void RequestCheck::on_cycles(std::span<const BusCycle> completed) {
  for (const BusCycle& cycle : completed) {
    const bool undisturbed = requested_ == false && !released_ && cycle.kind != CycleKind::kReleased &&
                             cycle.tstates == nominal_tstates(cycle.kind) &&
                             lines_.is_clear(cycle.start - 1, cycle.end());
    if (!undisturbed) {
      if (cycle.kind != CycleKind::kIdle && cycle.kind != CycleKind::kReleased) check_waits(cycle);
      check_release(cycle);
    }
    if (cycle.kind == CycleKind::kIdle) {
      ++run_.length;
    } else if (cycle.kind != CycleKind::kReleased) {
      if (run_.requested != 0) check_internal_tstates(cycle);
      run_ = {.follows = cycle.kind};
    }
  }
}

// WAIT is sampled at the falling edge of T2, or of the last automatic wait state, and then in each wait state.
void RequestCheck::check_waits(const BusCycle& cycle) {
  const bool port = cycle.kind == CycleKind::kIn || cycle.kind == CycleKind::kOut;
  const bool refreshes = cycle.kind == CycleKind::kFetch || cycle.kind == CycleKind::kAcknowledge;
  const unsigned first_sample = cycle.kind == CycleKind::kAcknowledge ? 3 : port ? 2 : 1;
  const unsigned t3 = cycle.tstates - (refreshes ? 2 : 1);
  unsigned stalled = 0;
  for (unsigned t = 0; t < t3; ++t) {
    if (t < cycle.stalls.size()) {
      stalled += cycle.stalls[t];
    } else if (stalled != cycle.stalled) {
      return;  // The record does not say where the later stalls fell.
    }
    if (t < first_sample) continue;
    const bool wait = (lines_.at(cycle.start + Clock{2} * (t + stalled)) & kPullWait) != 0;
    if (wait != (t + 1 < t3)) fail(cycle, wait ? "goes on while WAIT is low" : "waits while WAIT is high");
  }
}

// BUSRQ is sampled at the rising edge that opens the last T-state of a machine cycle.
void RequestCheck::check_release(const BusCycle& cycle) {
  const bool released = cycle.kind == CycleKind::kReleased;
  if (requested_ == false && released) fail(cycle, "comes while BUSRQ is high");
  if (requested_ == true && !released && (released_ || cycle.kind != CycleKind::kIdle)) {
    fail(cycle, "starts while BUSRQ is low");
  }
  if (requested_ == true && !released_) {
    const unsigned place = std::rotl(1U, static_cast<int>(run_.length));
    run_.requested |= place;
    if (released) run_.granted |= place;
  }
  released_ = released;
  requested_.reset();
  if (const auto edge = last_tstate_start(cycle)) requested_ = (lines_.at(*edge - 1) & kPullBusrq) != 0;
}

// Only its length shows where a run divides into machine cycles, so it is judged once it has ended.
void RequestCheck::check_internal_tstates(const BusCycle& next) {
  const unsigned starts =
      machine_cycle_starts(run_.length, run_.follows) | std::rotl(1U, static_cast<int>(run_.length));
  const unsigned wrong = run_.granted ^ (run_.requested & starts);
  if (wrong == 0) return;
  fail(next, fmt::format("follows {} internal T-states, with the bus {} to BUSRQ after {} of them", run_.length,
                         (wrong & run_.granted) != 0 ? "wrongly given" : "not given", std::countr_zero(wrong)));
}

void RequestCheck::fail(const BusCycle& cycle, std::string_view what) const {
  throw CheckFailure(std::string(name()), cycle.start, cycle.pc,
                     fmt::format("{} at address 0x{:04X} {}", cycle_words(cycle.kind), cycle.address, what));
}

}  // namespace zx
