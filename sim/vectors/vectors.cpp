#include "sim/vectors/vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/model/errors.hpp"
#include "sim/vectors/fuse_vectors.hpp"
#include "sim/vectors/single_step.hpp"

namespace zx {
namespace {

namespace fs = std::filesystem;

std::string lower_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

std::vector<fs::path> vector_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const std::string extension = lower_extension(entry.path());
    const bool json = extension == ".json" || (extension == ".gz" && lower_extension(entry.path().stem()) == ".json");
    if (entry.is_regular_file() && (json || extension == ".in")) files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(fmt::format("{}: holds no .json, .json.gz or .in file", folder.string()));
  std::sort(files.begin(), files.end());
  return files;
}

// The other half of a pair of Fuse files, whatever the letter case of its extension.
fs::path partner_of(const fs::path& path, const std::string& extension) {
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(fs::absolute(path).parent_path(), missing)) {
    if (entry.path().stem() == path.stem() && lower_extension(entry.path()) == extension) {
      return fs::path(path).replace_filename(entry.path().filename());
    }
  }
  return fs::path(path).replace_extension(extension);
}

std::vector<fs::path> vector_files(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const fs::path path : paths) {
    try {
      if (fs::is_directory(path)) {
        const auto found = vector_files_in(path);
        files.insert(files.end(), found.begin(), found.end());
      } else if (lower_extension(path) != ".expected") {
        files.push_back(path);
      } else if (const fs::path cases = partner_of(path, ".in"); !std::ranges::count(paths, cases.string())) {
        files.push_back(cases);
      }
    } catch (const fs::filesystem_error& error) {
      throw InputError(fmt::format("{}: {}", path.string(), error.code().message()));
    }
  }
  return files;
}

}  // namespace

VectorTotals run_vectors(const std::vector<std::string>& paths, std::ostream& out, std::uint64_t max_failures) {
  if (paths.empty()) throw InputError("no vector files were named");
  Tally tally(out, max_failures);
  CpuRig rig;
  for (const fs::path& file : vector_files(paths)) {
    try {
      if (lower_extension(file) == ".in") {
        run_fuse_vectors(file.string(), partner_of(file, ".expected").string(), rig, tally);
      } else {
        run_single_step_vectors(file.string(), rig, tally);
      }
    } catch (const std::bad_alloc&) {
      throw InputError(file.string() + ": too large for this machine's memory; split it");
    }
  }
  return tally.finish();
}

}  // namespace zx
