// A program loaded into a bench, with its keys and its checks: what every command runs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/bench/bench.hpp"
#include "sim/check/hazard.hpp"
#include "sim/check/update_meter.hpp"
#include "sim/load/loader.hpp"
#include "sim/media/keys.hpp"
#include "sim/report/code_map.hpp"

namespace zx {

// Keeps every clock of a run far inside 64 bits; 231 days of machine time.
constexpr std::uint64_t kMostFrames = 1'000'000'000;
constexpr std::uint64_t kDefaultUntilFrames = 3000;

struct GameChecks {
  Severity missed_frames = Severity::kOff;
  Severity tearing = Severity::kOff;
  Severity unwritten_reads = Severity::kWarn;
  Severity rom_writes = Severity::kWarn;
  Severity snow = Severity::kWarn;

  PlayCondition play;
  UpdateBudget budget;

  // Otherwise the times of updates include start-up and menus, and would only mislead.
  bool times_updates() const { return play.flag || play.from_frame != 0 || budget.max_tstates || budget.mean_tstates; }
};

// The checks whose severity users choose, by the names that flags and scenarios give them.
struct NamedCheck {
  std::string_view name;
  Severity GameChecks::*severity;
};
constexpr std::array<NamedCheck, 5> kNamedChecks{{{"missed_frames", &GameChecks::missed_frames},
                                                  {"tearing", &GameChecks::tearing},
                                                  {"unwritten_reads", &GameChecks::unwritten_reads},
                                                  {"rom_writes", &GameChecks::rom_writes},
                                                  {"snow", &GameChecks::snow}}};
constexpr std::array<std::string_view, 3> kSeverityNames{"off", "warn", "fail"};

// For a PlayCondition's flag. Throws InputError, which names `where`, if the address is in ROM.
std::uint16_t ram_address(std::uint16_t address, std::string_view where);

struct SessionOptions {
  std::uint32_t seed = 1;
  std::uint64_t frames = kMostFrames;
  std::optional<std::uint16_t> until;
  KeyScript keys;
  LoadOptions load;
  bool lockstep = false;
  bool unscripted_input = false;  // Keys or port answers will be given to the bench directly.
  ExpansionLines disturb = 0;     // Pulsed at random, for all of `frames`.
  unsigned disturb_rate = 1;
  bool restarts = false;     // From random states, at random moments.
  bool enable_gaps = false;  // The clock enable drops at random, as on a board.
  std::optional<std::uint8_t> interrupt_vector;
  GameChecks checks;
};

class Session {
 public:
  // The program must outlive the session. No machine time has passed when this returns.
  Session(const Program& program, const SessionOptions& options);
  ~Session();

  Bench& bench();
  const Program& program() const;
  const SessionOptions& options() const;
  const CodeMap& code() const;
  const Loader& loader() const;

  // Runs to the end of the frame that is under way. False once the run is over: at `frames`, or at `until`.
  // Throws CheckFailure.
  bool run_frame();
  // The checks that can only be judged when the run is over, such as whether `until` was reached. Throws CheckFailure.
  void conclude();
  // run_frame() to the end, then conclude(). Throws Interrupted after Ctrl-C.
  void run();
  bool has_run() const;
  bool has_reached_until() const;

  // A failure here and now, to be thrown.
  CheckFailure failure(const std::string& check, const std::string& detail);

  // From interrupt to HALT.
  const UpdateMeter& updates() const;
  // "contention: frame 3, T-state 14335, PC 0x8123 (draw+3, draw.asm:120): ...".
  std::string describe(const CheckFailure& failure) const;
  std::vector<std::string> warnings() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zx
