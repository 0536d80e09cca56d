#include "sim/scenario/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "sim/media/text.hpp"
#include "sim/run/interrupt.hpp"
#include "sim/run/status_line.hpp"
#include "sim/scenario/process_pool.hpp"

namespace zx {
namespace {

constexpr const char* kRunFile = "result.json";

std::string run_file_of(const Job& job) { return fmt::format("{}/{}/{}", job.out, job.folder, kRunFile); }

void write_run_file(const Job& job, RunResult result) {
  write_file(run_file_of(job), to_json_text(SuiteResult{.runs = {std::move(result)}}));
}

RunResult lone_result(const Job& job, Verdict verdict, const std::string& message) {
  RunResult result = job.blank_result();
  result.tests.push_back({verdict == Verdict::kBadInput ? kInputTest : kRunTest, verdict, message});
  return result;
}

// So that a run which is killed leaves no earlier verdict to be taken for its own. Only folders that hold a run's
// result are removed, since `out` may be any folder of the user's.
void clear_earlier_results(const std::string& out) {
  std::error_code error;
  for (const char* name : {kJunitFile, kPageFile, kResultsFile}) std::filesystem::remove(out + "/" + name, error);
  for (const auto& entry : std::filesystem::directory_iterator(out + "/runs", error)) {
    const std::string marker = entry.path() / kRunFile;
    try {
      suite_from_json(read_text(marker), marker);
    } catch (const InputError&) {
      continue;
    }
    std::filesystem::remove_all(entry.path(), error);
  }
  const OutputFile trial(out + "/" + kJunitFile);
}

void print_result(const RunResult& run) {
  std::uint64_t cases = 0;
  for (const TestResult& test : run.tests) cases += test.is_call() ? test.cases : 0;
  std::string sizes;
  if (run.frames != 0) sizes += fmt::format("{} frame{}, ", run.frames, run.frames == 1 ? "" : "s");
  if (cases != 0) sizes += fmt::format("{} call{}, ", cases, cases == 1 ? "" : "s");
  fmt::print("{} {} ({}{:.1f} s)\n", label_of(run.verdict()), run.name, sizes, run.seconds);

  for (const TestResult& test : run.tests) {
    if (test.verdict == Verdict::kBadInput) {
      std::fflush(stdout);
      fmt::print(stderr, "zxsim: {}\n", test.message);
    } else if (test.verdict == Verdict::kSkipped) {
      fmt::print("    {}\n", test.message);
    } else if (test.verdict == Verdict::kFail) {
      if (test.is_call()) fmt::print("  {}:\n", test.name);
      for (const std::string_view line : split(test.message, "\n")) fmt::print("    {}\n", line);
    }
  }
  if (run.verdict() == Verdict::kFail && !run.waves_command.empty()) fmt::print("  waves:  {}\n", run.waves_command);
  if (run.verdict() == Verdict::kFail && !run.repeat_command.empty()) fmt::print("  repeat: {}\n", run.repeat_command);
  std::fflush(stdout);
  for (const std::string& warning : run.warnings) fmt::print(stderr, "  warning: {}\n", warning);
}

Verdict publish(const SuiteResult& suite, const std::string& out) {
  write_reports(suite, out);
  fmt::print("report: {}\n{}\n", (std::filesystem::path(out) / kPageFile).string(), suite.tally());
  return suite.verdict();
}

class SuiteRun {
 public:
  SuiteRun(const SuiteOptions& options, const Plan& plan) : options_(options), plan_(plan) {
    for (const Job& job : plan.jobs) results_[job.position] = lone_result(job, Verdict::kInterrupted, "not started");
  }

  std::vector<RunResult> run() {
    // Pictures are written before the runs that must agree with them start.
    for (const Updating turn : {Updating::kAll, Updating::kPerMachine, Updating::kNone}) {
      std::vector<const Job*> jobs;
      for (const Job& job : plan_.jobs) {
        if (job.updating != turn) continue;
        if (job.error.empty()) {
          jobs.push_back(&job);
        } else {
          record(job, lone_result(job, Verdict::kBadInput, job.error));
        }
      }
      run_together(jobs);
    }
    status_.clear();
    std::vector<RunResult> runs;
    runs.reserve(results_.size());
    for (auto& [position, result] : results_) runs.push_back(std::move(result));
    return runs;
  }

 private:
  void run_together(const std::vector<const Job*>& jobs) {
    PoolWork work{.tasks = jobs.size()};
    work.run = [&](std::size_t task, const std::function<void(std::uint64_t)>& on_frame) {
      const Job& job = *jobs[task];
      write_run_file(job, lone_result(job, Verdict::kFail, "it left no result"));
      write_run_file(job, run_job(job, on_frame));
    };
    work.on_end = [&](std::size_t task, const std::string& mishap) {
      record(*jobs[task], collect(*jobs[task], mishap));
    };
    work.on_tick = [&](std::span<const TaskProgress> running) {
      if (!status_.due()) return;
      std::string line = fmt::format("[{}/{}]", done_, plan_.jobs.size());
      for (const auto& [task, frames] : running) line += fmt::format(" {} (frame {})", jobs[task]->name, frames);
      status_.show(line);
    };
    run_in_processes(work, options_.processes, options_.timeout_seconds);
  }

  static RunResult collect(const Job& job, const std::string& mishap) {
    if (!mishap.empty()) return lone_result(job, Verdict::kFail, mishap);
    try {
      return suite_from_json(read_text(run_file_of(job)), run_file_of(job)).runs.at(0);
    } catch (const std::exception& error) {
      return lone_result(job, Verdict::kFail, fmt::format("its result was lost: {}", error.what()));
    }
  }

  void record(const Job& job, RunResult result) {
    status_.clear();
    print_result(result);
    results_[job.position] = std::move(result);
    ++done_;
  }

  const SuiteOptions& options_;
  const Plan& plan_;
  StatusLine status_;
  std::map<std::size_t, RunResult> results_;
  std::size_t done_ = 0;
};

RunResult lost_shard(const std::string& name, const std::string& cause) {
  return {.name = name, .tests = {{kRunTest, Verdict::kFail, cause}}};
}

}  // namespace

Verdict run_suite(const SuiteOptions& options) {
  const Plan plan = make_plan(options);
  clear_earlier_results(options.out);
  catch_interrupts();
  return publish({options.shard, options.shards, plan.digest, SuiteRun(options, plan).run()}, options.out);
}

Verdict merge_shards(const std::vector<std::string>& folders, const std::string& out) {
  constexpr unsigned kMostShards = 100'000;
  constexpr std::size_t kLargestResults = std::size_t{256} << 20;
  SuiteResult merged;
  std::map<unsigned, std::string> found;
  std::vector<std::string> unreadable;
  unsigned shards = 0;
  for (const std::string& folder : folders) {
    const std::string path = folder + "/" + kResultsFile;
    SuiteResult shard;
    try {
      shard = suite_from_json(read_text(path, kLargestResults), path);
    } catch (const InputError& error) {
      unreadable.emplace_back(error.what());
      continue;
    }
    if (shard.shard < 1 || shard.shard > shard.shards || shard.shards > kMostShards) {
      throw InputError(path + ": not written by zxsim test");
    }
    if (!found.empty() && (shard.shards != shards || shard.plan != merged.plan)) {
      throw InputError(fmt::format("{}: is not of the same suite as {}", path, found.begin()->second));
    }
    if (!found.emplace(shard.shard, path).second) {
      throw InputError(fmt::format("{}: shard {} is also in {}", path, shard.shard, found[shard.shard]));
    }
    shards = shard.shards;
    merged.plan = shard.plan;
    const std::filesystem::path prefix = std::filesystem::relative(folder, std::filesystem::absolute(out));
    if (prefix == ".") throw InputError(out + ": holds a shard, so the merged report needs another folder");
    for (RunResult& run : shard.runs) {
      for (Artefact& artefact : run.artefacts) artefact.path = prefix / artefact.path;
      merged.runs.push_back(std::move(run));
    }
  }

  for (unsigned shard = 1, lost = 0; shard <= shards; ++shard) {
    if (found.contains(shard)) continue;
    const std::string cause = unreadable.size() == shards - found.size() ? ": " + unreadable[lost++] : "";
    merged.runs.push_back(lost_shard(fmt::format("shard {} of {}", shard, shards), "its results are missing" + cause));
  }
  if (found.size() == shards) {
    for (const std::string& cause : unreadable) merged.runs.push_back(lost_shard("lost shard", cause));
  }
  std::ranges::stable_sort(merged.runs, {}, &RunResult::name);
  for (const RunResult& run : merged.runs) {
    if (run.verdict() != Verdict::kPass) print_result(run);
  }
  return publish(merged, out);
}

}  // namespace zx
