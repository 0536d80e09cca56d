#include "tests/mutation/tool/campaign.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <functional>
#include <future>
#include <mutex>

#include "sim/media/files.hpp"
#include "sim/media/text.hpp"
#include "sim/model/errors.hpp"
#include "sim/report/shell.hpp"

namespace zx {
namespace {

constexpr std::string_view kSurvived = "survived";

struct Trial {
  bool passed = false;
  std::optional<unsigned> bit;
  double seconds = 0;
};

Trial try_scenario(const Campaign& campaign, unsigned fault, const std::string& scenario) {
  constexpr int kCpuSecondsLimit = 600;
  // Shards on other machines share the folder, and each runs the scenarios without a fault.
  std::string scratch = campaign.folder + "/running-XXXXXX";
  if (mkdtemp(scratch.data()) == nullptr) throw InputError(fmt::format("{}: {}", scratch, std::strerror(errno)));
  const auto start = std::chrono::steady_clock::now();
  const int status = std::system(
      fmt::format("ulimit -t {0}; ZX_FAULT={1} exec {2} test {3} -j 1 --out {4} >{4}.log 2>&1", kCpuSecondsLimit, fault,
                  shell_word(campaign.simulator), shell_word(scenario), shell_word(scratch))
          .c_str());
  Trial trial{.passed = status == 0,
              .seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  const std::string log = read_text(scratch + ".log");
  std::filesystem::remove_all(scratch);
  std::filesystem::remove(scratch + ".log");
  // Only a verdict counts. A run that was killed or interrupted has caught nothing.
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1 || (fault == 0 && !trial.passed)) {
    throw InputError(fmt::format("{}: no verdict that counts with fault {}:\n{}", scenario, fault, log));
  }
  constexpr std::string_view kAnnouncement = "faulty bit ";
  if (const std::size_t at = log.find(kAnnouncement); at != std::string::npos) {
    trial.bit = std::stoul(log.substr(at + kAnnouncement.size()));
  }
  return trial;
}

void in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers;
  for (unsigned job = 0; job < jobs; ++job) {
    workers.push_back(std::async(std::launch::async, [&] {
      try {
        for (std::size_t index = next++; index < count; index = next++) work(index);
      } catch (...) {
        next = count;
        throw;
      }
    }));
  }
  for (auto& worker : workers) worker.get();
}

// The next scenario to try is the one with the best chance of a catch per second, going by earlier mutants of the file.
class Scheduler {
 public:
  explicit Scheduler(std::vector<double> seconds) : seconds_(std::move(seconds)) {}

  std::vector<std::size_t> order(const RtlFile* file) {
    const std::scoped_lock lock(mutex_);
    std::multimap<double, std::size_t, std::greater<>> ranked;
    for (std::size_t scenario = 0; scenario < seconds_.size(); ++scenario) {
      const auto [catches, tries] = records_[{file, scenario}];
      ranked.emplace((catches + 0.1) / (tries + 1.0) / seconds_[scenario], scenario);
    }
    std::vector<std::size_t> scenarios;
    for (const auto& [chance, scenario] : ranked) scenarios.push_back(scenario);
    return scenarios;
  }

  void note(const RtlFile* file, std::size_t scenario, bool caught) {
    const std::scoped_lock lock(mutex_);
    auto& [catches, tries] = records_[{file, scenario}];
    catches += caught ? 1 : 0;
    ++tries;
  }

 private:
  std::mutex mutex_;
  std::vector<double> seconds_;
  std::map<std::pair<const RtlFile*, std::size_t>, std::pair<unsigned, unsigned>> records_;
};

// Two lines: the fault, then "survived" or the scenario that caught it.
std::string result_path(const Campaign& campaign, const Mutant& mutant) {
  return fmt::format("{}/{}.txt", campaign.folder, mutant.number);
}

}  // namespace

void run_mutants(const Campaign& campaign, const std::vector<const Mutant*>& chosen, unsigned jobs, std::ostream& out) {
  std::vector<const Mutant*> pending;
  std::ranges::copy_if(chosen, std::back_inserter(pending),
                       [&](const Mutant* mutant) { return !file_exists(result_path(campaign, *mutant)); });
  if (pending.empty()) return;
  std::filesystem::create_directories(campaign.folder);

  out << fmt::format("Running {} scenarios without a fault\n", campaign.scenarios.size()) << std::flush;
  std::vector<double> seconds(campaign.scenarios.size());
  in_parallel(seconds.size(), jobs, [&](std::size_t index) {
    seconds[index] = try_scenario(campaign, 0, campaign.scenarios[index]).seconds;
  });

  Scheduler scheduler(seconds);
  std::mutex printing;
  in_parallel(pending.size(), jobs, [&](std::size_t index) {
    const Mutant& mutant = *pending[index];
    std::string verdict(kSurvived);
    std::optional<unsigned> bit;
    for (const std::size_t scenario : scheduler.order(mutant.file)) {
      const Trial trial = try_scenario(campaign, mutant.number, campaign.scenarios[scenario]);
      scheduler.note(mutant.file, scenario, !trial.passed);
      if (trial.bit) bit = trial.bit;
      if (!trial.passed) {
        verdict = "caught by " + std::filesystem::proximate(campaign.scenarios[scenario]).string();
        break;
      }
    }
    write_file(result_path(campaign, mutant), fmt::format("{}\n{}\n", mutant.description(bit), verdict));
    const std::scoped_lock lock(printing);
    out << fmt::format("{:4} {}: {}: {}\n", mutant.number, mutant.place(), mutant.description(bit), verdict)
        << std::flush;
  });
}

bool report_mutants(const Campaign& campaign, const Excuses& excuses, std::ostream& out) {
  unsigned caught = 0, excused = 0, survived = 0, missing = 0, contradicted = 0;
  for (const Mutant& mutant : campaign.mutants) {
    const std::string path = result_path(campaign, mutant);
    const std::string result = file_exists(path) ? read_text(path) : "";
    const std::vector<std::string_view> lines = split(result, "\n");
    if (lines.size() != 2) {
      ++missing;
      continue;
    }
    const std::string key = fmt::format("rtl/{}: {} in: {}", mutant.file->name, lines[0], mutant.source_line());
    const std::optional<std::string> reason = excuses.reason_for(key);
    if (lines[1] != kSurvived) {
      ++caught;
      contradicted += reason ? 1 : 0;
      if (reason) out << fmt::format("WRONG REASON {:4} is {}: {}\n  {}\n", mutant.number, lines[1], *reason, key);
    } else if (reason) {
      ++excused;
      out << fmt::format("Equivalent {:4} {}: {}: {}\n", mutant.number, mutant.place(), lines[0], *reason);
    } else {
      ++survived;
      out << fmt::format("SURVIVED   {:4} {}\n  {}\n", mutant.number, mutant.place(), key);
    }
  }
  out << fmt::format("{} mutants: {} caught, {} survived, {} cannot change behaviour, {} without a result\n",
                     campaign.mutants.size(), caught, survived, excused, missing);
  if (caught + survived != 0) {
    out << fmt::format("Caught {:.1f}% of those that can change behaviour\n", 100.0 * caught / (caught + survived));
  }
  return missing == 0 && contradicted == 0 && caught >= 99 * survived;
}

}  // namespace zx
