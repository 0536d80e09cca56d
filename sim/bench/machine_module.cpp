#include "sim/bench/machine_module.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/model/errors.hpp"

namespace zx {

MachineModule::MachineModule(const sc_core::sc_module_name& name, const BenchOptions& options, const TimeBase& time)
    : sc_core::sc_module(name),
      time_(time),
      machine_(options.machine, options.seed),
      history_(options.machine, options.seed, machine_) {
  if (options.enable_gaps) gaps_.emplace(options.seed.value_or(0));
  SC_THREAD(serve_jobs);
  sensitive << job_given_;
  dont_initialize();
  set_stack_size(8 << 20);  // Subscribers run on this stack, and some encode pictures or replay a second model.
}

bool MachineModule::run(const Job& job) {
  job_ = job;
  job_start_ = machine_.now();
  tlm_utils::tlm_quantumkeeper::set_global_quantum(time_.duration(kQuantumClocks));
  job_given_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  return stopped_;
}

void MachineModule::intervene(Intervention intervention) {
  const Clock now = machine_.now();
  machine_.apply(intervention);
  if (const auto* write = std::get_if<StateWrite>(&intervention)) {
    previous_ = {};
    pc_ = write->cpu.pc;
  }
  history_.record(now, std::move(intervention));
}

void MachineModule::serve_jobs() {
  for (;;) {
    try {
      stopped_ = work();
    } catch (...) {
      error_ = std::current_exception();
    }
    sc_core::sc_pause();
    wait();
  }
}

bool MachineModule::work() {
  while (machine_.now() < job_.limit) {
    meet_kernel();
    // Stopping where a peripheral next acts keeps its timing exact, however far ahead the model runs.
    const Clock quantum = time_.clocks(tlm::tlm_global_quantum::instance().compute_local_quantum());
    const Clock quiet = time_.clocks(sc_core::sc_time_to_pending_activity());
    if (run_batch(std::min({job_.limit - machine_.now(), quantum, quiet}))) return true;
  }
  return false;
}

void MachineModule::meet_kernel() {
  keeper_.set(time_.duration(machine_.now() - time_.now()));
  keeper_.sync();
  while (sc_core::sc_pending_activity_at_current_time()) wait(sc_core::SC_ZERO_TIME);
  set_inputs({keys.read(), joystick.read(), ear.read(), expansion.read(), machine_.inputs().answer});
}

void MachineModule::set_inputs(const MachineInputs& inputs) {
  if (inputs != machine_.inputs()) intervene(inputs);
}

bool MachineModule::stops_at(Pins boundary) const {
  if (job_.leaves_boundary && machine_.now() == job_start_) return false;
  return job_.stops_at_any_boundary || (job_.stop_addresses != nullptr && !boundary.has(Pins::kDiverted) &&
                                        (*job_.stop_addresses)[boundary.address()]);
}

void MachineModule::answer(Pins request) {
  MachineInputs inputs = machine_.inputs();
  if (request.has(Pins::kM1)) {
    inputs.answer = interrupt_vector;
  } else {
    inputs.answer = request.has(Pins::kRd) && port_device ? port_device(request.address()) : std::nullopt;
  }
  set_inputs(inputs);
  answered_ = machine_.now();
}

// Lockstep takes the byte from the bus, so nothing else would notice a wrong one.
void MachineModule::check_answer(Pins request) const {
  constexpr Clock kClocksToSettle = 2;
  const std::optional<std::uint8_t> given = machine_.inputs().answer;
  if (!given || machine_.now() < answered_ + kClocksToSettle || request.data() == *given) return;
  throw CheckFailure("edge connector", machine_.now(), pc_,
                     fmt::format("a device answers 0x{:02X}, but the CPU sees 0x{:02X}", *given, request.data()));
}

// This goes through Verilator's own scheduler, so a run with gaps also judges the clock loop's short cut.
std::size_t MachineModule::run_after_gap(Pins& record, bool peeks) {
  record = machine_.pins();
  while ((*gaps_)() % 3 == 0) machine_.tick_disabled();
  if (peeks) machine_.tick_disabled();
  if (machine_.pins().bits != record.bits) {
    throw CheckFailure("clock enable", machine_.now(), pc_, "a pin changed in a clock that was not enabled");
  }
  machine_.tick();
  return 1;
}

bool MachineModule::run_batch(std::size_t clocks) {
  const bool needs_boundaries = watching_ || job_.stops_at_any_boundary || job_.stop_addresses != nullptr;
  const bool needs_requests = port_device || interrupt_vector || machine_.inputs().answer;
  const std::uint64_t events = (needs_boundaries ? Pins::kBoundary : 0) | (needs_requests ? Pins::kIorq : 0);
  const Clock first = machine_.now();
  boundaries_.clear();

  std::size_t count = 0;
  bool stopped = false;
  while (count < clocks) {
    const Pins now = machine_.pins();
    const Pins started{now.bits & events & ~(count == 0 ? previous_ : batch_[count - 1]).bits};
    stopped = started.has(Pins::kBoundary) && stops_at(now);
    if (stopped) break;
    if (started.has(Pins::kIorq)) {
      answer(now);
    } else if (now.has(events & Pins::kIorq)) {
      check_answer(now);
    }

    const bool peeks = started.has(Pins::kBoundary) && watching_;
    const std::span<Pins> room = std::span(batch_).subspan(count, clocks - count);
    const std::size_t ran = gaps_ ? run_after_gap(room.front(), peeks) : machine_.run(room, events, peeks);
    if (peeks) {
      // Built in place: copying bytes that were only just stored would stall.
      BoundaryState& boundary = boundaries_.emplace_back();
      boundary.clock = first + count;
      new (&boundary.cpu) CpuState(machine_.latched_cpu());
    }
    count += ran;
  }

  if (count != 0) {
    const PinBatch batch{first, std::span(batch_).first(count), boundaries_, pc_};
    previous_ = batch.pins.back();
    pc_ = batch.pc_at(count - 1);
    history_.note_progress(machine_, count);
    pins.write(batch);
    if (machine_.misused_memory()) {
      throw CheckFailure("memory ports", machine_.now(), pc_,
                         fmt::format("within the last {} clocks, both asked at once or ROM was written", count));
    }
  }
  return stopped;
}

}  // namespace zx
