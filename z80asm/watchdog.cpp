#include "z80asm/watchdog.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>
#include <utility>

namespace zxasm {
namespace {

std::atomic<Watchdog*> innermost_watchdog = nullptr;

}  // namespace

Watchdog::Watchdog(const int64_t& steps, std::string message, int status)
    : steps_(steps), message_(std::move(message)), status_(status), outer_(innermost_watchdog) {
  // The timer stays on, because a source may have thousands of small scripts.
  [[maybe_unused]] static const bool started = [] {
    const itimerval every_two_seconds{{2, 0}, {2, 0}};
    std::signal(SIGVTALRM, look);
    return setitimer(ITIMER_VIRTUAL, &every_two_seconds, nullptr) == 0;
  }();
  innermost_watchdog = this;
}

Watchdog::~Watchdog() { innermost_watchdog = outer_; }

void Watchdog::look(int /*signal*/) {
  Watchdog* const self = innermost_watchdog;
  if (self == nullptr) return;
  const int64_t steps = self->steps_;
  if (std::exchange(self->seen_, steps) != steps) return;
  std::ignore = ::write(STDERR_FILENO, self->message_.data(), self->message_.size());
  _exit(self->status_);
}

}  // namespace zxasm
