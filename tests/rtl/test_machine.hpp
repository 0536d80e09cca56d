// A whole machine for tests: programs as assembly text, started at any T-state, with a record of the bus.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/bench/bench.hpp"
#include "sim/check/checks.hpp"
#include "z80asm/assemble.hpp"

namespace zx::test {

constexpr MachineConfig k48{};
constexpr MachineConfig k128{.model = Model::k128};
constexpr MachineConfig k48Late{.late_timing = true};
constexpr MachineConfig k128Late{.model = Model::k128, .late_timing = true};

inline std::string machine_name(const MachineConfig& machine) {
  return fmt::format("{}{}", machine.model == Model::k48 ? "48K" : "128K", machine.late_timing ? "Late" : "");
}

// How many seeds a random test tries: `usual`, or ZX_TEST_SEEDS for a longer run.
inline unsigned seed_count(unsigned usual) {
  const char* asked = std::getenv("ZX_TEST_SEEDS");
  return asked != nullptr ? std::stoul(asked) : usual;
}

// Statements may be parted by " : ".
inline std::vector<zxasm::Segment> assembled(std::uint16_t origin, const std::string& source) {
  const zxasm::Program program = zxasm::assemble_text(fmt::format(" org {}\n {}\n", origin, source));
  if (!program.ok) throw std::invalid_argument(program.diagnostics);
  return program.segments;
}

class Recorder : public Observer {
 public:
  void on_pins(Clock /*first*/, std::span<const Pins> each_clock) override {
    if (keep_pins) pins.insert(pins.end(), each_clock.begin(), each_clock.end());
  }
  void on_cycles(std::span<const BusCycle> completed) override {
    cycles.insert(cycles.end(), completed.begin(), completed.end());
  }
  void on_frame(const Frame& frame) override { frames.push_back(frame); }

  std::vector<BusCycle> of_kind(CycleKind kind) const {
    std::vector<BusCycle> found;
    std::ranges::copy_if(cycles, std::back_inserter(found), [&](const BusCycle& cycle) { return cycle.kind == kind; });
    return found;
  }

  bool keep_pins = false;
  std::vector<Pins> pins;
  std::vector<BusCycle> cycles;
  std::vector<Frame> frames;
};

class TestMachine {
 public:
  // Without a seed, RAM is zero, as is the ROM.
  explicit TestMachine(const MachineConfig& machine = k48, std::optional<std::uint32_t> seed = {})
      : TestMachine({machine, seed}, std::vector<std::uint8_t>(kPageSize)) {}
  TestMachine(const BenchOptions& options, std::span<const std::uint8_t> rom) : bench(options, rom) {
    bench.attach(seen);
  }

  CheckSetup check_setup() const { return {bench.config(), MachineMemory::of(bench), true}; }
  void attach_checks(const CheckSetup& setup) {
    checks_ = make_checks(setup);
    for (const auto& check : checks_) bench.attach(*check);
  }

  // Returns the address after the last byte.
  std::uint16_t load(std::uint16_t origin, const std::string& source) {
    std::uint16_t address = origin;
    for (const zxasm::Segment& segment : assembled(origin, source)) {
      address = segment.address;
      for (const std::uint8_t byte : segment.bytes) bench.poke(address++, byte);
    }
    return address;
  }

  // Puts the CPU in this state at the next time that the frame reaches `tstate`, and forgets the cycles so far.
  void start(const CpuState& cpu, unsigned tstate) {
    bench.set_tstate(tstate);
    bench.set_cpu(cpu);
    seen.cycles.clear();
    seen.pins.clear();
  }

  // Runs the source at cpu.pc to its end, and returns the T-states that it took.
  unsigned run(const std::string& source, const CpuState& cpu = {.sp = 0xBF00, .pc = 0x8000}, unsigned tstate = 1000) {
    const std::uint16_t end = load(cpu.pc, source);
    start(cpu, tstate);
    const Clock begin = bench.now();
    for (unsigned steps = 0; bench.cpu().pc != end; ++steps) {
      if (steps == 100'000) throw std::runtime_error("the program does not reach its end");
      bench.step();
    }
    return (bench.now() - begin) / 2;
  }

  void out(std::uint16_t port, std::uint8_t value, unsigned tstate = 1000) {
    run("out (c),e", {.bc = port, .de = value, .pc = 0x8000}, tstate);
  }
  // The instruction takes 12 T-states, of which the last four are the port cycle.
  int in(std::uint16_t port, unsigned tstate = 1000) {
    run("in e,(c)", {.bc = port, .pc = 0x8000}, tstate);
    return bench.cpu().de & 0xFF;
  }

  // Runs on to the end of the frame, and returns the last whole picture, or a black one.
  const Frame& finish_frame() {
    bench.run_until(bench.timing().clock_at({bench.timing().moment_at(bench.now()).frame + 1, 0}));
    static const Frame kNone;
    return bench.last_frame() != nullptr ? *bench.last_frame() : kNone;
  }

  Recorder seen;

 private:
  std::vector<std::unique_ptr<Check>> checks_;

 public:
  Bench bench;
};

}  // namespace zx::test
