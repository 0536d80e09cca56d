// The machine as a SystemC module: a thread that runs the model ahead of the kernel, one quantum at a time.
// Only sim/bench includes this.
#pragma once

// In this order: Verilator's header takes a SystemC before it for its own, and the quantum keeper's needs one.
#include <verilated.h>

#include <systemc>
//
#include <tlm_utils/tlm_quantumkeeper.h>

#include <array>
#include <bitset>
#include <exception>
#include <functional>
#include <random>

#include "sim/bench/bench.hpp"
#include "sim/bench/history.hpp"
#include "sim/bench/peripherals.hpp"

namespace zx {

class MachineModule : public sc_core::sc_module {
 public:
  using AddressSet = std::bitset<0x10000>;

  // A job ends at the limit, or before the first clock of a boundary that it was asked to stop at.
  struct Job {
    Clock limit = 0;
    const AddressSet* stop_addresses = nullptr;  // Of instructions that will run.
    bool stops_at_any_boundary = false;
    bool leaves_boundary = false;  // Does not stop where it starts.
  };

  sc_core::sc_in<KeyMatrix> keys{"keys"};
  sc_core::sc_in<JoystickState> joystick{"joystick"};
  sc_core::sc_in<bool> ear{"ear"};
  sc_core::sc_in<ExpansionLines> expansion{"expansion"};
  tlm::tlm_analysis_port<PinBatch> pins{"pins"};

  std::function<std::optional<std::uint8_t>(std::uint16_t)> port_device;
  std::optional<std::uint8_t> interrupt_vector;

  SC_HAS_PROCESS(MachineModule);
  MachineModule(const sc_core::sc_module_name& name, const BenchOptions& options, const TimeBase& time);

  // Runs the kernel until the job ends. True if it stopped at a boundary. What subscribers throw is passed on.
  bool run(const Job& job);
  void intervene(Intervention intervention);
  void watch_boundaries(bool watch) { watching_ = watch; }

  Machine& machine() { return machine_; }
  const History& history() const { return history_; }
  std::uint16_t instruction_address() const { return pc_; }

 private:
  static constexpr Clock kQuantumClocks = 2048;

  void serve_jobs();
  bool work();
  void meet_kernel();
  bool run_batch(std::size_t clocks);
  std::size_t run_after_gap(Pins& record, bool peeks);
  bool stops_at(Pins boundary) const;
  void answer(Pins request);
  void check_answer(Pins request) const;
  void set_inputs(const MachineInputs& inputs);

  const TimeBase& time_;
  Machine machine_;
  History history_;
  tlm_utils::tlm_quantumkeeper keeper_;
  std::optional<std::minstd_rand> gaps_;
  bool watching_ = false;

  Job job_;
  Clock job_start_ = 0;
  sc_core::sc_event job_given_;
  bool stopped_ = false;
  std::exception_ptr error_;

  Pins previous_;  // In the clock before the machine's now().
  std::uint16_t pc_ = 0;
  Clock answered_ = 0;
  std::array<Pins, kQuantumClocks> batch_;
  std::vector<BoundaryState> boundaries_;
};

}  // namespace zx
