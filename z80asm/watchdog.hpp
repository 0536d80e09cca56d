// Ends the process if one call into Lua's library, such as a pattern match, runs on where the step limit cannot see it.
#pragma once

#include <cstdint>
#include <string>

namespace zxasm {

// While it lives, `steps` must change in every two seconds of CPU time. Otherwise `message` goes to standard error, and
// the process exits with `status`. No output has been written by then.
class Watchdog {
 public:
  Watchdog(const int64_t& steps, std::string message, int status);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  static void look(int signal);

  const volatile int64_t& steps_;
  int64_t seen_ = -1;
  std::string message_;
  int status_;
  Watchdog* outer_;
};

}  // namespace zxasm
