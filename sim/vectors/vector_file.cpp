#include "sim/vectors/vector_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <vector>

#include "sim/model/errors.hpp"

namespace zx {

std::string read_vector_file(const std::string& path) {
  constexpr std::size_t kMaxBytes = std::size_t{2} << 30;
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));

  std::string text;
  std::vector<char> chunk(std::size_t{1} << 17);
  for (int got = 0; (got = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
    if (text.size() + got > kMaxBytes) throw InputError(fmt::format("{}: holds more than 2 GiB; split it", path));
    if (std::memchr(chunk.data(), 0, got) != nullptr) throw InputError(path + ": not text: it is binary, or UTF-16");
    text.append(chunk.data(), got);
  }
  int status = Z_OK;
  const char* path_and_cause = gzerror(file.get(), &status);
  if (status != Z_OK) throw InputError(path_and_cause);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace zx
