#include "sim/bench/machine.hpp"

#include <Vsim_top___024root.h>
#include <fmt/core.h>
#include <unistd.h>
#include <verilated_save.h>

#include <algorithm>
#include <random>

#include "sim/bench/back_door.hpp"
#include "sim/bench/z80_ports.hpp"

namespace zx {
namespace {

class MemorySaver : public VerilatedSerialize {
 public:
  explicit MemorySaver(std::vector<std::uint8_t>& bytes) : bytes_(bytes) {}
  void flush() override {
    bytes_.insert(bytes_.end(), m_bufp, m_cp);
    m_cp = m_bufp;
  }

 private:
  std::vector<std::uint8_t>& bytes_;
};

class MemoryRestorer : public VerilatedDeserialize {
 public:
  explicit MemoryRestorer(std::span<const std::uint8_t> bytes) : unread_(bytes) { m_endp = m_cp; }
  void fill() override {
    m_endp = std::copy(m_cp, m_endp, m_bufp);
    m_cp = m_bufp;
    const std::size_t room = m_bufp + bufferSize() - m_endp;
    const std::size_t taken = std::min(room, unread_.size());
    std::fill(std::copy_n(unread_.begin(), taken, m_endp), m_endp + room, 0);
    unread_ = unread_.subspan(taken);
    m_endp += room;
  }

 private:
  std::span<const std::uint8_t> unread_;
};

std::span<std::uint8_t> memory_of(const Vsim_top& top) {
  return {&top.rootp->sim_top__DOT__memory[0], Machine::kMemorySize};
}

// ula_pkg::beam_t for an even clock. The ULA's lines start at column -128 or -136 and end at column 319.
unsigned beam_at(const Timing& timing, Clock clock) {
  constexpr unsigned kColumnsFromZero = 320, kMoves = 1U << 19, kInterrupting = 1U << 18;
  const unsigned line_clocks = 2 * timing.line_tstates;
  const unsigned lead = line_clocks - kColumnsFromZero;
  const unsigned position =
      (clock + timing.frame_clocks() + lead - 2 * timing.first_contended_tstate) % timing.frame_clocks();
  const unsigned column = (position % line_clocks - lead) & 0x1FF;
  return kMoves | (timing.int_pin_low(clock) ? kInterrupting : 0) | position / line_clocks << 9 | column;
}

}  // namespace

Machine::Machine(const MachineConfig& config, std::optional<std::uint32_t> seed) : timing_(timing_of(config)) {
  prepare_power_on(context_, seed);
  context_.traceEverOn(true);
  top_ = std::make_unique<Vsim_top>(&context_, "");
  // Not left to Verilator, so that a seed gives the same RAM whatever the RTL and the tool's version.
  if (seed) std::ranges::generate(memory_of(*top_), std::mt19937(*seed));

  top_->tick_i = top_->rst_ni = top_->peek_i = top_->poke_i = 0;
  top_->ce_i = 1;
  top_->config_i = (config.model == Model::k128 ? 1 : 0) | config.ay << 1 | config.late_timing << 2 |
                   config.issue2 << 3 | config.kempston << 4;
  top_->eval_step();
  perform(MachineInputs{});
  constexpr int kResetClocks = 8;  // Our Z80 needs one; others need more.
  for (int clock = 0; clock < kResetClocks; ++clock) clock_edge();
  pins_in_reset_ = pins();
  top_->rst_ni = 1;
  clock_edge();
}

// Verilator's destructors work on the thread's context, which may be another model's.
Machine::~Machine() {
  Verilated::threadContextp(&context_);
#if VM_COVERAGE
  static unsigned machines = 0;
  if (const char* folder = std::getenv("ZX_COVERAGE")) {
    context_.coveragep()->forcePerInstance(true);
    context_.coveragep()->write(fmt::format("{}/{}-{}.dat", folder, getpid(), machines++).c_str());
  }
#endif
}

void Machine::tick_disabled() {
  top_->ce_i = 0;
  top_->peek_i = 1;
  clock_edge();
  top_->ce_i = 1;
  top_->peek_i = top_->poke_i = 0;
  inputs_changed_ = true;
}

void Machine::apply(const Intervention& intervention) {
  std::visit([this](const auto& what) { perform(what); }, intervention);
  inputs_changed_ = true;
}

void Machine::perform(const MachineInputs& inputs) {
  inputs_ = inputs;
  top_->keys_i = inputs.keys & ((KeyMatrix{1} << 40) - 1);
  top_->joystick_i = inputs.joystick & 0x1F;
  top_->ear_i = inputs.ear;
  top_->expansion_i = (inputs.lines & 0xF) | (inputs.answer ? 0x10 | *inputs.answer << 5 : 0);
  driven_ = pin_if(inputs.ear, Pins::kEar) | pin_if(inputs.lines & kPullNmi, Pins::kNmi) |
            pin_if(inputs.lines & kPullWait, Pins::kWait) | pin_if(inputs.lines & kPullBusrq, Pins::kBusrq);
}

void Machine::perform(const StateWrite& write) {
  // The CPU looked at INT one T-state ago, at the end of the clock before that.
  const bool int_seen = timing_.int_pin_low(write.clock + timing_.frame_clocks() - 3);
  pack_registers(write.cpu, top_->registers_i);
  top_->modes_i = pack_modes(write.cpu, int_seen && write.cpu.iff1 && !write.cpu.after_ei);
  pack_ports(write.ports, top_->ports_i);
  top_->beam_i = write.clock == now_ ? 0 : beam_at(timing_, write.clock);
  top_->poke_i = 1;
  tick_disabled();
  now_ = write.clock;
}

void Machine::perform(const MemoryWrite& write) {
  std::ranges::copy(write.bytes, memory_of(*top_).begin() + write.address);
}

std::span<const std::uint8_t> Machine::memory() const { return memory_of(*top_); }

CpuState Machine::latched_cpu() const { return unpack_cpu(top_->registers_o, top_->modes_o); }

PortState Machine::latched_ports() const { return unpack_ports(top_->ports_o); }

bool Machine::latched_interrupt_as_written() const {
  return interrupting(top_->modes_o) == interrupting(top_->modes_i);
}

Machine::Checkpoint Machine::save() {
  Checkpoint checkpoint{now_, inputs_};
#ifndef ZX_UNSAVED_MODEL
  MemorySaver saver(checkpoint.model);
  saver << *top_;
  saver.flush();
#endif
  return checkpoint;
}

void Machine::restore(const Checkpoint& checkpoint) {
  Verilated::threadContextp(&context_);
#ifndef ZX_UNSAVED_MODEL
  MemoryRestorer restorer(checkpoint.model);
  restorer >> *top_;
#endif
  now_ = checkpoint.clock;
  apply(checkpoint.inputs);
}

}  // namespace zx
