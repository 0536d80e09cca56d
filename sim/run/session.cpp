#include "sim/run/session.hpp"

#include <fmt/core.h>

#include "sim/check/checks.hpp"
#include "sim/check/memory_hazards.hpp"
#include "sim/check/random_stream.hpp"
#include "sim/check/tearing.hpp"
#include "sim/run/interrupt.hpp"
#include "sim/run/random_restarts.hpp"

namespace zx {

std::uint16_t ram_address(std::uint16_t address, std::string_view where) {
  if (address < kPageSize) throw InputError(fmt::format("{}: 0x{:04X} is not in RAM", where, address));
  return address;
}

struct Session::Parts {
  Parts(const Program& loaded, const SessionOptions& chosen)
      : program(loaded),
        options(chosen),
        code(loaded),
        bench({.machine = loaded.machine, .seed = chosen.seed, .enable_gaps = chosen.enable_gaps}, loaded.rom),
        hazards(loaded.machine, {chosen.checks.unwritten_reads, chosen.checks.rom_writes, chosen.checks.snow,
                                 loaded.kind != ProgramKind::kRom, loaded.kind == ProgramKind::kCode}),
        updates(loaded.machine, chosen.checks.play, chosen.checks.missed_frames, chosen.checks.budget) {}

  const Program& program;
  SessionOptions options;
  CodeMap code;
  Bench bench;
  std::vector<std::unique_ptr<Check>> rtl_checks;
  MemoryHazards hazards;
  UpdateMeter updates;
  std::optional<TearingCheck> tearing;
  std::unique_ptr<Loader> loader;
  RandomRestarts restarts{options.seed};
  std::optional<Bench::TrapId> until_trap;
  bool reached = false;
  bool has_run = false;
};

Session::Session(const Program& program, const SessionOptions& options)
    : parts_(std::make_unique<Parts>(program, options)) {
  Bench& machine = parts_->bench;
  ControlTimelines controls = timelines_of(options.keys, machine.timing());
  Timeline<ExpansionLines> expansion;
  if (options.disturb != 0) {
    expansion = random_expansion(options.seed, options.disturb, 0, machine.timing().clock_at({options.frames, 0}),
                                 options.disturb_rate);
  }

  // A fault in the RTL explains whatever else goes wrong, so its checks come first.
  parts_->rtl_checks = make_checks({.machine = program.machine,
                                    .memory = MachineMemory::of(machine),
                                    .lockstep = options.lockstep,
                                    .expansion = expansion,
                                    .keys = controls.keys,
                                    .joystick = controls.joystick,
                                    .unscripted_input = options.unscripted_input});
  for (const auto& check : parts_->rtl_checks) machine.attach(*check);
  machine.attach(parts_->hazards);
  machine.attach(parts_->updates);
  if (options.checks.tearing != Severity::kOff) {
    machine.attach(parts_->tearing.emplace(program.machine, options.checks.play, options.checks.tearing,
                                           machine.bank(5), machine.bank(7)));
  }
  parts_->loader = std::make_unique<Loader>(machine, program, options.load);

  machine.play_expansion(std::move(expansion));
  machine.answer_interrupts(options.interrupt_vector);
  machine.play_keys(std::move(controls.keys));
  machine.play_joystick(std::move(controls.joystick));
  if (options.until) {
    parts_->until_trap = machine.add_trap(*options.until, [this] {
      parts_->reached = true;
      return TrapAction::kStop;
    });
  }
}

Session::~Session() = default;

Bench& Session::bench() { return parts_->bench; }
const Program& Session::program() const { return parts_->program; }
const SessionOptions& Session::options() const { return parts_->options; }
const CodeMap& Session::code() const { return parts_->code; }
const Loader& Session::loader() const { return *parts_->loader; }
const UpdateMeter& Session::updates() const { return parts_->updates; }
bool Session::has_reached_until() const { return parts_->reached; }
bool Session::has_run() const { return parts_->has_run; }

bool Session::run_frame() {
  Parts& parts = *parts_;
  const Timing& timing = parts.bench.timing();
  const std::uint64_t frame = timing.moment_at(parts.bench.now()).frame;
  if (parts.reached || frame >= parts.options.frames) return false;
  parts.has_run = true;
  const Clock end = timing.clock_at({frame + 1, 0});
  if (parts.options.restarts) {
    parts.restarts.run_until(parts.bench, end);
  } else {
    parts.bench.run_until(end);
  }
  return !parts.reached && timing.moment_at(parts.bench.now()).frame < parts.options.frames;
}

void Session::conclude() {
  Parts& parts = *parts_;
  if (parts.until_trap) parts.bench.remove_trap(*parts.until_trap);
  parts.bench.finish_instruction();
  if (parts.options.until && !parts.reached) {
    throw failure("until", fmt::format("{} was not reached within {} frames", parts.code.describe(*parts.options.until),
                                       parts.options.frames));
  }
  // Routines that are called from here on are not part of the game's frames.
  parts.bench.detach(parts.updates);
  parts.updates.conclude();
  if (parts.tearing) {
    parts.bench.detach(*parts.tearing);
    parts.tearing->conclude();
  }
}

void Session::run() {
  while (run_frame()) {
    if (interrupt_requested()) throw Interrupted();
  }
  conclude();
}

CheckFailure Session::failure(const std::string& check, const std::string& detail) {
  return {check, parts_->bench.now(), parts_->bench.cpu().pc, detail};
}

std::string Session::describe(const CheckFailure& failure) const {
  const Moment moment = parts_->bench.timing().moment_at(failure.clock);
  return fmt::format("{}: frame {}, T-state {}, PC {}: {}", failure.check, moment.frame, moment.tstate,
                     parts_->code.describe(failure.pc), failure.what());
}

std::vector<std::string> Session::warnings() const {
  std::vector<std::string> lines;
  const auto add = [&](const HazardLog& log) {
    for (const CheckFailure& warning : log.warnings()) lines.push_back(describe(warning));
    if (!log.warnings().empty() && log.count() > log.warnings().size()) {
      lines.back() += fmt::format(" ({} in all)", log.count());
    }
  };
  for (const HazardLog* log : parts_->hazards.logs()) add(*log);
  add(parts_->updates.missed_frames());
  if (parts_->tearing) add(parts_->tearing->log());
  if (parts_->has_run && !parts_->reached && parts_->loader->tape_pending()) {
    lines.emplace_back("the run ended before the tape did");
  }
  return lines;
}

}  // namespace zx
