// The Verilated model, clock by clock. Only sim/bench includes this.
#pragma once

#include <Vsim_top.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "sim/bench/tuning/clock_loop.hpp"
#include "sim/model/pins.hpp"
#include "sim/model/state.hpp"
#include "sim/model/stimulus.hpp"

namespace zx {

// Everything that can be done to the machine from outside, so that a run can be repeated.
struct MachineInputs {
  KeyMatrix keys = 0;
  JoystickState joystick = 0;
  bool ear = false;
  ExpansionLines lines = 0;
  std::optional<std::uint8_t> answer;  // To a port read or an interrupt acknowledge.

  bool operator==(const MachineInputs&) const = default;
};

struct StateWrite {
  Clock clock = 0;  // Even, and not in the past.
  CpuState cpu;
  PortState ports;
};

struct MemoryWrite {
  unsigned address = 0;  // In Machine::memory().
  std::vector<std::uint8_t> bytes;
};

using Intervention = std::variant<MachineInputs, StateWrite, MemoryWrite>;

class Machine {
 public:
  static constexpr unsigned kRomStart = 8 * kPageSize;
  static constexpr unsigned kMemorySize = 10 * kPageSize;

  // Powers on and resets, up to T=0 of frame 0.
  Machine(const MachineConfig& config, std::optional<std::uint32_t> seed);
  ~Machine();

  Clock now() const { return now_; }
  Pins pins() const { return {top_->probe_o | driven_}; }  // During the clock now().
  Pins pins_in_reset() const { return pins_in_reset_; }
  // Both memory ports asked in one clock, or ROM was written. A board's single RAM would go wrong.
  bool misused_memory() const { return top_->misuse_o != 0; }
  void tick() {
    clock_edge();
    ++now_;
  }
  // Ticks and records, at least once, until `pins` is full or a pin of `events` is asserted. Returns the number of
  // clocks.
  std::size_t run(std::span<Pins> pins, std::uint64_t events, bool peeks) {
    if (std::exchange(inputs_changed_, false)) top_->eval_step();
    top_->peek_i = peeks ? 1 : 0;
    const std::size_t count = run_clocks(*top_, pins, events, driven_);
    now_ += count;
    return count;
  }
  void tick_disabled();  // A clock without the enable: no machine time passes.

  void apply(const Intervention& intervention);
  const MachineInputs& inputs() const { return inputs_; }
  std::span<const std::uint8_t> memory() const;  // Eight RAM banks, then two ROM pages.

  // The state is latched by tick_disabled(), and at the start of a run() that peeks.
  CpuState latched_cpu() const;
  PortState latched_ports() const;
  bool latched_interrupt_as_written() const;  // Of the last StateWrite: whether a response starts.

#ifdef ZX_UNSAVED_MODEL  // Verilator cannot save a model that counts coverage.
  static constexpr bool kSavable = false;
#else
  static constexpr bool kSavable = true;
#endif
  struct Checkpoint {
    Clock clock = 0;
    MachineInputs inputs;
    std::vector<std::uint8_t> model;
  };
  Checkpoint save();
  void restore(const Checkpoint& checkpoint);

  Vsim_top& model() { return *top_; }  // For tracing.

 private:
  void clock_edge() {
    top_->tick_i ^= 1;
    top_->eval_step();
  }
  void perform(const MachineInputs& inputs);
  void perform(const StateWrite& write);
  void perform(const MemoryWrite& write);

  Timing timing_;
  VerilatedContext context_;
  std::unique_ptr<Vsim_top> top_;
  Pins pins_in_reset_;
  MachineInputs inputs_;
  std::uint64_t driven_ = 0;    // The inputs, as Pins.
  bool inputs_changed_ = true;  // Since the model was last evaluated.
  Clock now_ = 0;
};

}  // namespace zx
