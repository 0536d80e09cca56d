#include "sim/check/lockstep.hpp"

#include <fmt/format.h>

#include "sim/check/cpu_state_text.hpp"
#include "sim/check/cycle_facts.hpp"
#include "sim/model/errors.hpp"
#include "z80asm/disassemble.hpp"

namespace zx {
namespace {

StepKind kind_of_step(std::span<const BusCycle> cycles) {
  if (cycles.front().kind == CycleKind::kAcknowledge) return StepKind::kInterrupt;
  if (!cycles.front().diverted) return StepKind::kInstruction;
  return std::ranges::count(cycles, CycleKind::kWrite, &BusCycle::kind) != 0 ? StepKind::kNmi : StepKind::kHaltedFetch;
}

std::string access_text(const Access& access) {
  return fmt::format("{} of 0x{:02X} at 0x{:04X} in T-state {}", cycle_words(access.kind), access.data, access.address,
                     access.tstate + 1);
}

}  // namespace

Lockstep::Lockstep(const CheckSetup& setup)
    : memory_(setup.machine.model, setup.memory), reference_(memory_), interrupts_(setup) {}

void Lockstep::on_restart(Clock /*now*/, const CpuState& /*cpu*/, const PortState& ports) {
  memory_.restart(ports);
  boundaries_.clear();
  next_boundary_ = 0;
  cycles_.clear();
  in_step_ = false;
}

void Lockstep::on_poke(unsigned bank, unsigned offset, std::span<const std::uint8_t> bytes) {
  // An instruction under way has read some bytes from before the poke, and cannot be replayed.
  follow_cycles();
  in_step_ = false;
  memory_.poke(bank, offset, bytes);
}

void Lockstep::on_boundaries(std::span<const BoundaryState> states) {
  boundaries_.erase(boundaries_.begin(), boundaries_.begin() + static_cast<std::ptrdiff_t>(next_boundary_));
  next_boundary_ = 0;
  boundaries_.insert(boundaries_.end(), states.begin(), states.end());
  finish_step_if_whole();
}

void Lockstep::on_cycles(std::span<const BusCycle> completed) {
  for (const BusCycle& cycle : completed) {
    // The first boundary after a restart or a poke may have no step before it.
    for (; next_boundary_ < boundaries_.size() && boundaries_[next_boundary_].clock <= cycle.start; ++next_boundary_) {
      adopt(boundaries_[next_boundary_]);
    }
    cycles_.push_back(cycle);
    finish_step_if_whole();
  }
}

void Lockstep::finish_step_if_whole() {
  if (cycles_.empty() || next_boundary_ == boundaries_.size()) return;
  const BoundaryState& boundary = boundaries_[next_boundary_];
  if (boundary.clock != cycles_.back().end()) return;
  ++next_boundary_;
  // Sources do not say with which bus cycles a prefixed instruction goes on in mode 0.
  const BusCycle& first = cycles_.front();
  const bool unmodelled = first.kind == CycleKind::kAcknowledge && reference_.state().im == 0 &&
                          (first.data == 0xCB || first.data == 0xED || (first.data | 0x20) == 0xFD);
  if (in_step_ && !unmodelled) {
    compare_step(boundary.cpu);
    cycles_.clear();
  } else {
    adopt(boundary);
  }
}

void Lockstep::adopt(const BoundaryState& boundary) {
  follow_cycles();
  interrupts_.restart(boundary.clock);
  reference_.load(boundary.cpu);
  in_step_ = true;
}

void Lockstep::follow_cycles() {
  for (const BusCycle& cycle : cycles_) memory_.follow(cycle);
  cycles_.clear();
}

void Lockstep::compare_step(const CpuState& seen) {
  const StepKind kind = kind_of_step(cycles_);
  const CpuState& before = reference_.state();
  PastStep& past = past_[steps_++ % past_.size()];
  past.kind = kind;
  past.pc = before.pc;
  if (kind == StepKind::kInstruction) {
    for (unsigned i = 0; i < past.bytes.size(); ++i) past.bytes[i] = memory_.read(before.pc + i);
  }

  if (const std::string_view objection = interrupts_.objection(kind); !objection.empty()) {
    fail(std::string(objection), seen);
  }
  if (kind == (before.halted ? StepKind::kInstruction : StepKind::kHaltedFetch)) {
    fail(before.halted ? "the CPU leaves HALT without an interrupt" : "the CPU ignores an opcode", seen);
  }
  if (kind == StepKind::kInterrupt && !cycles_.front().diverted) {
    fail("the back door says that the opcode at PC will run, but an interrupt is acknowledged", seen);
  }
  const Step& step = run_reference(kind);
  compare_bus(kind, step, seen);
  if (step.after != seen) fail(register_differences(step.after, seen), seen);
  interrupts_.sample(kind, cycles_.back(), step.after.iff1 && !step.defers_interrupt);
  ++compared_[static_cast<unsigned>(kind)];
}

const Step& Lockstep::run_reference(StepKind kind) {
  if (kind == StepKind::kHaltedFetch) return reference_.run_halted_fetch();
  if (kind == StepKind::kNmi) return reference_.run_nmi();
  const auto in = std::ranges::find(cycles_, CycleKind::kIn, &BusCycle::kind);
  const std::uint8_t port_data = in == cycles_.end() ? 0xFF : in->data;
  if (kind == StepKind::kInterrupt) return reference_.run_interrupt(cycles_.front().data, port_data);
  return reference_.run_instruction(port_data);
}

// libz80ex shows no refresh and no internal T-state. In the first the bus holds I and R; in the second it is left
// alone.
void Lockstep::compare_bus(StepKind kind, const Step& step, const CpuState& seen) const {
  auto expected = step.accesses.begin();
  unsigned tstate = 0;
  std::uint16_t refresh = step.before.i << 8 | step.before.r;
  std::uint16_t bus = 0;
  for (const BusCycle& cycle : cycles_) {
    if (cycle.kind == CycleKind::kReleased) continue;
    if (cycle.kind == CycleKind::kIdle) {
      if (cycle.address != bus) {
        fail(fmt::format("internal T-state {}: address expected 0x{:04X}, seen 0x{:04X}", tstate + 1, bus,
                         cycle.address),
             seen);
      }
      ++tstate;
      continue;
    }
    const Access access{cycle.kind, cycle.address, cycle.data, tstate};
    if (expected == step.accesses.end()) fail(fmt::format("expected no {}", access_text(access)), seen);
    if (*expected != access)
      fail(fmt::format("expected {}, seen {}", access_text(*expected), access_text(access)), seen);
    ++expected;
    tstate += nominal_tstates(cycle.kind);
    bus = cycle.address;
    if (cycle.kind != CycleKind::kFetch && cycle.kind != CycleKind::kAcknowledge) continue;
    if (cycle.refresh_address != refresh) {
      fail(fmt::format("refresh address expected 0x{:04X}, seen 0x{:04X}", refresh, cycle.refresh_address), seen);
    }
    bus = refresh;
    refresh = (refresh & 0xFF80) | ((refresh + 1) & 0x7F);
  }
  if (expected != step.accesses.end()) fail(fmt::format("expected {}, seen none", access_text(*expected)), seen);
  if (tstate != step.tstates) fail(fmt::format("T-states expected {}, seen {}", step.tstates, tstate), seen);
  const bool halted_fetch = kind == StepKind::kHaltedFetch;
  if (cycles_.front().halted != halted_fetch) {
    fail(fmt::format("the HALT pin is {}", halted_fetch ? "high in a halted fetch" : "low outside HALT"), seen);
  }
}

std::string Lockstep::recent_steps() const {
  constexpr std::array<std::string_view, 4> kStepWords{"", "(halted)", "(interrupt)", "(NMI)"};
  std::string text;
  for (std::uint64_t i = steps_ - std::min<std::uint64_t>(steps_, past_.size()); i < steps_; ++i) {
    const PastStep& past = past_[i % past_.size()];
    text += fmt::format("\n  {} {:04X}  {}", i + 1 == steps_ ? '>' : ' ', past.pc,
                        past.kind == StepKind::kInstruction ? zxasm::disassemble(past.bytes, past.pc).text
                                                            : kStepWords[static_cast<unsigned>(past.kind)]);
  }
  return text;
}

void Lockstep::fail(const std::string& difference, const CpuState& seen) const {
  throw CheckFailure(std::string(name()), cycles_.front().start, past_[(steps_ - 1) % past_.size()].pc,
                     fmt::format("{}\n  libz80ex {}\n  RTL      {}{}", difference, register_line(reference_.state()),
                                 register_line(seen), recent_steps()));
}

}  // namespace zx
