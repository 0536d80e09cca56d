#include "game/assets/subcommand.hpp"

namespace zx::assets {

Subcommand::Subcommand(const char* name, const char* summary_text, Convert converter)
    : summary(summary_text), convert(converter) {
  all()[name] = this;
}

std::map<std::string, const Subcommand*>& Subcommand::all() {
  static std::map<std::string, const Subcommand*> subcommands;
  return subcommands;
}

}  // namespace zx::assets
