// zxmutate: plants faults in the RTL and runs the regression on them. `make mutants` drives it.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>
#include <set>

#include "sim/media/files.hpp"
#include "sim/media/text.hpp"
#include "sim/model/errors.hpp"
#include "tests/mutation/tool/campaign.hpp"

namespace zx {
namespace {

struct MutateOptions {
  std::string rtl, out, simulator, excuses;
  std::vector<std::string> scenarios;
  std::vector<unsigned> only;
  std::vector<unsigned> shard{1, 1};
  std::uint32_t seed = 1;
  std::size_t count = 0;
  unsigned jobs = 1;
  bool report_only = false;
};

std::vector<RtlFile> read_rtl(const std::string& folder) {
  std::vector<RtlFile> files;
  const std::string list = read_text(folder + "/sources.f");
  for (const std::string_view name : split(list, kWhiteSpace)) {
    files.push_back({std::string(name), read_text(fmt::format("{}/{}", folder, name))});
  }
  return files;
}

void plant_all(const MutateOptions& options) {
  const std::vector<RtlFile> files = read_rtl(options.rtl);
  const std::vector<Mutant> mutants = draw_mutants(files, options.seed, options.count);
  for (const RtlFile& file : files) write_file(options.out + "/" + file.name, plant(file, mutants));
  write_file(options.out + "/sources.f", read_text(options.rtl + "/sources.f"));
}

std::set<std::string> files_under(const std::vector<std::string>& paths) {
  std::set<std::string> files;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      files.insert(path);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.is_regular_file()) files.insert(entry.path().string());
    }
  }
  return files;
}

bool run_all(const MutateOptions& options) {
  const std::vector<RtlFile> files = read_rtl(options.rtl);
  Campaign campaign{draw_mutants(files, options.seed, options.count), options.simulator};

  // Results are reused only while the simulator, with its faults, and the scenarios stay the same.
  std::string inputs;
  const auto include = [&inputs](const Bytes& bytes) { inputs.append(bytes.begin(), bytes.end()); };
  include(read_file(options.simulator));
  for (const std::string& file : files_under(options.scenarios)) {
    include(read_file(file));
    if (extension_of(file) == ".toml") campaign.scenarios.push_back(file);
  }
  if (campaign.scenarios.empty()) throw InputError(options.scenarios.front() + ": no scenarios");
  campaign.folder = fmt::format("{}/seed-{}-{:08x}", options.out, options.seed, std::hash<std::string>()(inputs) >> 32);

  if (!options.only.empty()) {
    std::erase_if(campaign.mutants,
                  [&](const Mutant& mutant) { return std::ranges::count(options.only, mutant.number) == 0; });
    if (campaign.mutants.empty()) throw InputError("--only: no such mutant");
  }
  const unsigned shard = options.shard[0], shards = options.shard[1];
  if (shard > shards) throw InputError("--shard: I/N needs I from 1 to N");
  std::vector<const Mutant*> chosen;
  for (std::size_t index = shard - 1; index < campaign.mutants.size(); index += shards) {
    chosen.push_back(&campaign.mutants[index]);
  }
  if (!options.report_only) run_mutants(campaign, chosen, options.jobs, std::cout);
  return shards > 1 || report_mutants(campaign, Excuses(read_text(options.excuses)), std::cout);
}

int mutate(int argc, char** argv) {
  MutateOptions options;
  CLI::App app("Plants single faults in the RTL, and reports which of them the regression catches.");
  app.add_option("--rtl", options.rtl, "The folder of sources.f")->required();
  app.add_option("--seed", options.seed)->required();
  app.add_option("--count", options.count, "Of mutants")->required()->check(CLI::PositiveNumber);
  app.add_option("--out", options.out, "The folder to write to")->required();
  app.require_subcommand(1);
  const CLI::App* planting = app.add_subcommand("plant", "Writes RTL that holds every mutant");
  CLI::App* running = app.add_subcommand("run", "Runs the mutants that have no result yet, and reports");
  running->add_option("--simulator", options.simulator, "Built from the planted RTL")->required();
  running->add_option("--excuses", options.excuses, "Faults that cannot change behaviour")->required();
  running->add_option("-j", options.jobs)->check(CLI::PositiveNumber);
  running->add_option("--shard", options.shard, "I/N: runs that share, without a report")
      ->delimiter('/')
      ->expected(2)
      ->allow_extra_args(false)
      ->check(CLI::PositiveNumber);
  running->add_option("--only", options.only, "Mutants by number")->delimiter(',')->allow_extra_args(false);
  running->add_flag("--report-only", options.report_only, "Runs nothing; a mutant without a result is a failure");
  running->add_option("SCENARIOS", options.scenarios, "Files or folders")->required();
  CLI11_PARSE(app, argc, argv);

  if (!planting->parsed()) return run_all(options) ? 0 : 1;
  plant_all(options);
  return 0;
}

}  // namespace
}  // namespace zx

int main(int argc, char** argv) {
  try {
    return zx::mutate(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "zxmutate: " << error.what() << '\n';
    return 2;
  }
}
