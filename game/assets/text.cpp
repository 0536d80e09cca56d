#include "game/assets/text.hpp"

#include <fmt/format.h>

#include "sim/media/files.hpp"

namespace zx::assets {

std::vector<std::string> read_lines(const std::string& path) {
  constexpr size_t kLargestText = size_t{1} << 20;
  const std::string text = read_text(path, kLargestText);
  std::vector<std::string> lines;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    std::string& line = lines.emplace_back(text, at, end - at);
    line.erase(line.find_last_not_of(" \t") + 1);
    at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

std::runtime_error error_at(const std::string& path, size_t line, size_t column, const std::string& message) {
  return std::runtime_error(fmt::format("{}:{}:{}: error: {}", path, line + 1, column + 1, message));
}

std::string byte_lines(std::span<const uint8_t> bytes, size_t per_line) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += per_line) {
    text += fmt::format("        db   ${:02X}\n",
                        fmt::join(bytes.subspan(at, std::min(per_line, bytes.size() - at)), ",$"));
  }
  return text;
}

}  // namespace zx::assets
