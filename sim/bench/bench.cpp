#include "sim/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "sim/bench/platform.hpp"
#include "sim/model/errors.hpp"

namespace zx {

struct Bench::Parts {
  struct Trap {
    std::uint16_t address;
    std::shared_ptr<std::function<TrapAction()>> handler;
  };

  explicit Parts(const BenchOptions& options)
      : config(options.machine), timing(timing_of(config)), platform(options), machine(platform.spectrum.machine()) {}

  Platform& selected() {
    platform.kernel.select();
    return platform;
  }

  bool run(const MachineModule::Job& job) {
    if (std::exchange(reset_unchecked, false)) check_reset();
    const bool stopped = selected().spectrum.run(job);
    if (machine.pins().has(Pins::kBoundary)) platform.bus.reach_boundary();
    return stopped;
  }

  // The CPU is quiet at address 0, and the beam stands just before T=0, where INT and the frame sync are on.
  void check_reset() const {
    constexpr std::uint64_t kDataPins = 0xFF'0000, kExpected = Pins::kInt | Pins::kBlank | Pins::kVsync;
    const std::uint64_t seen = machine.pins_in_reset().bits & ~kDataPins;
    if (seen == kExpected) return;
    throw CheckFailure("reset", 0, 0,
                       fmt::format("bits 0x{:016X} of sim_top's probe_o are wrong in reset", seen ^ kExpected));
  }

  void run_to_boundary() {
    // Only WAIT, BUSRQ or memory full of prefixes can hold an instruction up for this long.
    constexpr unsigned kPatienceFrames = 50;
    const MachineModule::Job job{.limit = machine.now() + kPatienceFrames * timing.frame_clocks(),
                                 .stops_at_any_boundary = true,
                                 .leaves_boundary = true};
    if (!run(job)) {
      throw CheckFailure("hang", machine.now(), platform.spectrum.instruction_address(),
                         "an instruction did not end within a second");
    }
  }

  bool traps_have_fired() const { return fired == std::pair{machine.now(), machine.pins().address()}; }

  // True if a handler asks to stop.
  bool fire_traps() {
    const std::uint16_t address = machine.pins().address();
    fired = {machine.now(), address};
    std::vector<TrapId> due;
    for (const auto& [id, trap] : traps) {
      if (trap.address == address) due.push_back(id);
    }
    bool stop = false;
    for (const TrapId id : due) {
      // A handler may remove traps, its own included, or move PC away from the rest.
      if (!traps.contains(id) || !traps_have_fired()) continue;
      const auto handler = traps.at(id).handler;
      stop |= (*handler)() == TrapAction::kStop;
    }
    return stop;
  }

  void update_watch() {
    platform.spectrum.watch_boundaries(std::ranges::any_of(platform.observers, &Observer::wants_boundaries));
  }

  // The CPU can restart only as a T-state begins.
  void reach_even_clock() {
    if (machine.now() % 2 != 0) run({.limit = machine.now() + 1});
  }

  // Every other check takes the back door's word for the state that it starts from.
  void check_read_back(StateWrite expected) const {
    expected.cpu.q = expected.cpu.q == 0 ? 0 : expected.cpu.af & 0xFF;
    expected.cpu.im &= 3;
    const PortState ports = machine.latched_ports();
    if (machine.latched_cpu() != expected.cpu || !machine.latched_interrupt_as_written() ||
        ports.ula != (expected.ports.ula & 0x1F) || ports.paging != (expected.ports.paging & 0x3F) ||
        (expected.ports.ay_selected < 16 ? ports.ay_selected != expected.ports.ay_selected : ports.ay_selected < 16)) {
      throw CheckFailure("back door", expected.clock, expected.cpu.pc, "the state does not read back as it was set");
    }
  }

  void write_state(const StateWrite& write) {
    if (!has_back_door()) throw NeedsBackDoor("a foreign Z80 can only start from reset, so it runs only ROMs");
    if (write.clock != machine.now()) platform.television.lose_lock();
    platform.bus.restart();
    platform.spectrum.intervene(write);
    machine.tick_disabled();
    check_read_back(write);
    for (Observer* observer : platform.observers) {
      observer->on_restart(write.clock, machine.latched_cpu(), machine.latched_ports());
    }
  }

  MachineConfig config;
  Timing timing;
  Platform platform;
  Machine& machine;
  std::map<TrapId, Trap> traps;
  MachineModule::AddressSet trapped;
  TrapId next_trap = 0;
  bool reset_unchecked = has_back_door();  // A foreign core may treat reset otherwise.
  std::optional<std::pair<Clock, std::uint16_t>> fired;
};

namespace {

unsigned memory_index(std::uint16_t address, std::uint8_t paging) {
  const unsigned page_start =
      address < kPageSize ? Machine::kRomStart + (paging >> 4 & 1U) * kPageSize : bank_at(address, paging) * kPageSize;
  return page_start + address % kPageSize;
}

}  // namespace

Bench::Bench(const BenchOptions& options, std::span<const std::uint8_t> rom)
    : parts_(std::make_unique<Parts>(options)) {
  if (rom.size() != kPageSize && rom.size() != 2 * kPageSize) throw std::invalid_argument("a ROM is 16K or 32K");
  for (unsigned start = Machine::kRomStart; start < Machine::kMemorySize; start += rom.size()) {
    parts_->platform.spectrum.intervene(MemoryWrite{start, {rom.begin(), rom.end()}});
  }
}

Bench::~Bench() = default;

const MachineConfig& Bench::config() const { return parts_->config; }
const Timing& Bench::timing() const { return parts_->timing; }
Clock Bench::now() const { return parts_->machine.now(); }
const Frame* Bench::last_frame() const { return parts_->platform.television.last_frame(); }
const History& Bench::history() const { return parts_->platform.spectrum.history(); }

void Bench::attach(Observer& observer) {
  if (observer.wants_boundaries() && !has_back_door())
    throw NeedsBackDoor("a foreign Z80's registers cannot be watched");
  parts_->platform.observers.push_back(&observer);
  if (observer.wants_boundaries()) parts_->platform.spectrum.watch_boundaries(true);
  observer.on_restart(now(), cpu(), ports());
}

void Bench::detach(Observer& observer) {
  std::erase(parts_->platform.observers, &observer);
  parts_->update_watch();
}

StopReason Bench::run_until(Clock limit) {
  while (parts_->run({.limit = limit,
                      .stop_addresses = parts_->traps.empty() ? nullptr : &parts_->trapped,
                      .leaves_boundary = parts_->traps_have_fired()})) {
    if (parts_->fire_traps()) return StopReason::kTrap;
  }
  return StopReason::kTime;
}

void Bench::finish_instruction() {
  if (!at_boundary()) parts_->run_to_boundary();
}

void Bench::step() { parts_->run_to_boundary(); }

Bench::TrapId Bench::add_trap(std::uint16_t address, std::function<TrapAction()> handler) {
  parts_->trapped[address] = true;
  parts_->traps[parts_->next_trap] = {address, std::make_shared<std::function<TrapAction()>>(std::move(handler))};
  return parts_->next_trap++;
}

void Bench::remove_trap(TrapId trap) {
  parts_->traps.erase(trap);
  parts_->trapped.reset();
  for (const auto& [id, remaining] : parts_->traps) parts_->trapped[remaining.address] = true;
}

void Bench::play_keys(Timeline<KeyMatrix> keys) { parts_->selected().keyboard.play(std::move(keys)); }
void Bench::play_joystick(Timeline<JoystickState> joystick) { parts_->selected().joystick.play(std::move(joystick)); }
void Bench::play_tape(Timeline<bool> ear) { parts_->selected().tape.play(std::move(ear)); }
void Bench::play_expansion(Timeline<ExpansionLines> lines) { parts_->selected().expansion.play(std::move(lines)); }

void Bench::answer_ports(std::function<std::optional<std::uint8_t>(std::uint16_t)> device) {
  parts_->platform.spectrum.port_device = std::move(device);
}

void Bench::answer_interrupts(std::optional<std::uint8_t> vector) {
  parts_->platform.spectrum.interrupt_vector = vector;
}

bool Bench::has_back_door() {
#ifdef ZX_FOREIGN_CPU
  return false;
#else
  return true;
#endif
}

bool Bench::at_boundary() const { return parts_->machine.pins().has(Pins::kBoundary); }

CpuState Bench::cpu() {
  parts_->machine.tick_disabled();
  CpuState state = parts_->machine.latched_cpu();
  state.pc = at_boundary() ? parts_->machine.pins().address() : parts_->platform.spectrum.instruction_address();
  return state;
}

PortState Bench::ports() {
  parts_->machine.tick_disabled();
  return parts_->machine.latched_ports();
}

void Bench::set_cpu(const CpuState& state) {
  parts_->reach_even_clock();
  parts_->write_state({now(), state, ports()});
}

void Bench::set_ports(const PortState& state) {
  parts_->reach_even_clock();
  StateWrite write{now(), cpu(), state};
  if (config().model == Model::k48) write.ports.paging = 0;
  if (!config().has_ay()) write.ports.ay = {};
  parts_->write_state(write);
}

void Bench::set_tstate(unsigned tstate) {
  parts_->reach_even_clock();
  Clock clock = timing().clock_at({timing().moment_at(now()).frame, tstate % timing().frame_tstates()});
  if (clock < now()) clock += timing().frame_clocks();
  parts_->write_state({clock, cpu(), ports()});
}

std::uint8_t Bench::peek(std::uint16_t address) {
  return parts_->machine.memory()[memory_index(address, config().model == Model::k48 ? 0 : ports().paging)];
}

void Bench::poke(std::uint16_t address, std::uint8_t value) {
  const unsigned index = memory_index(address, ports().paging);
  if (address >= kPageSize) return write_bank(index / kPageSize, index % kPageSize, {&value, 1});
  parts_->platform.spectrum.intervene(MemoryWrite{index, {value}});
}

std::span<const std::uint8_t> Bench::bank(unsigned number) const {
  return parts_->machine.memory().subspan(number % 8 * kPageSize, kPageSize);
}

std::span<const std::uint8_t> Bench::rom() const { return parts_->machine.memory().subspan(Machine::kRomStart); }

void Bench::write_bank(unsigned number, unsigned offset, std::span<const std::uint8_t> bytes) {
  if (number >= 8 || offset + bytes.size() > kPageSize) throw std::out_of_range("a write lies outside the RAM banks");
  parts_->platform.spectrum.intervene(MemoryWrite{number * kPageSize + offset, {bytes.begin(), bytes.end()}});
  for (Observer* observer : parts_->platform.observers) observer->on_poke(number, offset, bytes);
}

}  // namespace zx
