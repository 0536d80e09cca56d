#include "tests/mutation/tool/sites.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

namespace zx {
namespace {

std::vector<std::string_view> tokens_of(std::string_view source) {
  static const std::regex kToken(
      R"((//[^\n]*|/\*[\s\S]*?\*/|\(\*[^)]*\*\))|\d+'[bodh][\w?]+|[\w$]+(?:::\w+)?|[<>=!]=|\S)");
  std::vector<std::string_view> tokens;
  for (std::cregex_iterator match(source.data(), source.data() + source.size(), kToken), end; match != end; ++match) {
    const bool is_comment = (*match)[1].matched;
    if (!is_comment) tokens.emplace_back((*match)[0].first, (*match)[0].second);
  }
  return tokens;
}

bool opens(std::string_view token) { return token == "(" || token == "[" || token == "{"; }
bool closes(std::string_view token) { return token == ")" || token == "]" || token == "}"; }
bool is_name(std::string_view token) { return std::isalpha(static_cast<unsigned char>(token.front())) != 0; }
bool is_sized_number(std::string_view token) { return token.size() > 1 && token.find('\'') != std::string_view::npos; }
bool is_constant(std::string_view token) {
  return is_sized_number(token) || std::isupper(static_cast<unsigned char>(token[token.find_last_of(':') + 1])) != 0;
}
bool is_input_port(std::string_view name) { return name.ends_with("_i") || name.ends_with("_ni"); }

class SiteFinder {
 public:
  explicit SiteFinder(std::string_view source) : source_(source), tokens_(tokens_of(source)) {}

  std::vector<Site> find() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const std::string_view token = tokens_[at];
      const bool has_arguments = token_at(at + 1) == "(";
      if (token == "localparam" || token == "parameter" || token == "typedef") {
        at = statement_end(at);
      } else if (token == "=" || token == "<=") {
        const std::size_t end = statement_end(at);
        if (token == "<=") add(Site::Kind::kRegisterWrite, target_start(at), end);
        add_operands(at + 1, end, false);
        at = end;
      } else if (has_arguments && (token == "if" || token == "case" || token == "casez" || is_input_port(token) ||
                                   token.find("::") != std::string_view::npos)) {
        const std::size_t end = partner(at + 1);
        const bool is_task = token.find("::") != std::string_view::npos;
        if (token != "clk_i") add_operands(at + 2, end, is_task);
        at = end;
      }
    }
    return sites_;
  }

 private:
  std::string_view token_at(std::size_t at) const { return at < tokens_.size() ? tokens_[at] : ";"; }

  // The bracket that matches the one at `at`, in either direction.
  std::size_t partner(std::size_t at) const {
    const int direction = opens(tokens_[at]) ? 1 : -1;
    for (int depth = 0; at < tokens_.size(); at += direction) {
      depth += opens(tokens_[at]) ? 1 : closes(tokens_[at]) ? -1 : 0;
      if (depth == 0) break;
    }
    return at;
  }

  std::size_t statement_end(std::size_t at) const {
    while (token_at(at) != ";") at = (opens(tokens_[at]) ? partner(at) : at) + 1;
    return at;
  }

  std::size_t target_start(std::size_t assignment) const {
    std::size_t at = assignment - 1;
    if (tokens_[at] == "}") return partner(at);
    while (tokens_[at] == "]") at = partner(at) - 1;
    while (tokens_[at - 1] == ".") at -= 2;
    return at;
  }

  void add_operands(std::size_t at, std::size_t end, bool is_task) {
    for (; at < end; ++at) {
      const std::string_view token = tokens_[at];
      const bool is_call_or_cast = token_at(at + 1) == "(" || token_at(at + 1) == "'";
      if (is_call_or_cast || !(is_name(token) || is_sized_number(token))) continue;
      const std::size_t first = at;
      while (token_at(at + 1) == "." || token_at(at + 1) == "[") at = tokens_[at + 1] == "." ? at + 2 : partner(at + 1);
      // A task's results go to plain variables, which must stay assignable.
      if (is_task && !is_constant(token) && !is_input_port(token) && !token.ends_with("_q")) continue;
      const bool constant = first == at && is_constant(token);
      // Constants joined by `|` are one value, in which a bit that two of them set is still one bit.
      while (constant && token_at(at + 1) == "|" && is_constant(token_at(at + 2))) at += 2;
      add(constant ? Site::Kind::kConstant : Site::Kind::kSignal, first, at);
    }
  }

  void add(Site::Kind kind, std::size_t first, std::size_t last) {
    const auto offset = [this](const char* place) { return static_cast<std::size_t>(place - source_.data()); };
    sites_.push_back({kind, offset(tokens_[first].data()), offset(tokens_.at(last).data()) + tokens_[last].size()});
  }

  std::string_view source_;
  std::vector<std::string_view> tokens_;
  std::vector<Site> sites_;
};

}  // namespace

std::vector<Site> find_sites(std::string_view source) { return SiteFinder(source).find(); }

}  // namespace zx
