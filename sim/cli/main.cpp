// The entry point, and the only file that sees CLI11.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iostream>

#include "sim/cli/command.hpp"
#include "sim/media/symbols.hpp"
#include "sim/media/text.hpp"
#include "sim/model/errors.hpp"
#include "sim/report/shell.hpp"

namespace zx {
namespace {

constexpr const char* kFooter = R"(Examples:
  zxsim run game.tap --frames 500 --keys "100:SPACE 150-300:P" --png last.png
  zxsim test tests/scenarios --out results
  zxsim run --help

Exit status: 0 on a pass, 1 on a failed check, 2 on bad usage or input, 130 after Ctrl-C.)";

std::string typed_words;
std::string typed_program;

std::string last_name(const std::string& names) { return names.substr(names.rfind(',') + 1); }

// What a stray word was probably meant to be.
std::string unexpected(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  const std::string near = nearest_name(word.substr(0, word.find('=')), candidates);
  const bool top = app.get_parent() == nullptr;
  return fmt::format("{} {}; {}",
                     word.starts_with('-') ? "unknown flag"
                     : top                 ? "unknown command"
                                           : "unexpected word",
                     excerpt(word),
                     near.empty() ? fmt::format("see zxsim {}--help", top ? "" : app.get_name() + " ")
                                  : fmt::format("did you mean {}?", near));
}

int dispatch(int argc, char** argv) {
  CLI::App app("A ZX Spectrum in RTL, under a bench that checks every cycle.", "zxsim");
  app.set_version_flag("--version", "zxsim " ZX_VERSION);
  app.footer(kFooter);
  app.get_formatter()->column_width(32);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);

  std::vector<const CommandEntry*> entries = CommandEntry::all();
  std::ranges::sort(entries, {}, [](const CommandEntry* entry) { return std::string_view(entry->name); });
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  for (const CommandEntry* entry : entries) {
    CLI::App* parser = app.add_subcommand(entry->name, entry->summary)->group("Commands");
    parser->footer(std::string("Examples:\n") + entry->examples);
    Flags flags(*parser);
    commands.emplace_back(parser, entry->make()).second->declare(flags);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view text = error.what();
    const bool repeated = text.find("At Most") != std::string_view::npos;
    throw InputError(
        fmt::format("{}: {}", text.substr(0, text.find(':')), repeated ? "is given twice" : "needs a value"));
  } catch (const CLI::ParseError& error) {
    const CLI::App& parser =
        app.remaining().empty() && !app.get_subcommands().empty() ? *app.get_subcommands()[0] : app;
    throw InputError(parser.remaining().empty() ? error.what() : unexpected(parser, parser.remaining().front()));
  }
  for (const auto& [parser, command] : commands) {
    if (parser->parsed()) return command->run();
  }
  std::cerr << app.help();
  return kExitBadInput;
}

int complain(const std::string& message, int status) {
  std::fflush(stdout);
  std::cerr << "zxsim: " << trimmed(message) << "\n";
  return status;
}

}  // namespace

CommandEntry::CommandEntry(const char* command_name, const char* one_line, const char* example_lines, Factory factory)
    : name(command_name), summary(one_line), examples(example_lines), make(factory) {
  all().push_back(this);
}

std::vector<const CommandEntry*>& CommandEntry::all() {
  static std::vector<const CommandEntry*> entries;
  return entries;
}

const std::string& command_line() { return typed_words; }
const std::string& program_name() { return typed_program; }

void Flags::flag(const std::string& name, bool& target, const std::string& help) {
  app_.add_flag(name, target, help)->group(group_);
}

void Flags::on_text(const std::string& name, const std::string& kind, const std::string& help,
                    const std::function<void(const std::string&)>& store) {
  const bool operand = !name.starts_with('-');
  const bool optional = name.starts_with('[');
  app_.add_option_function<std::string>(optional ? name.substr(1, name.size() - 2) : name, store, help)
      ->type_name(operand ? "" : kind)
      ->required(operand && !optional)
      ->group(group_);
}

void Flags::text(const std::string& name, const std::string& kind, std::string& target, const std::string& help) {
  on_text(name, kind, help, [&target, name, kind](const std::string& value) {
    // Otherwise a forgotten value would swallow the next flag, and an unset shell variable would drop an output.
    if (value.starts_with("--") || (value.empty() && kind != "SCRIPT")) {
      throw InputError(fmt::format("{}: {} is missing", last_name(name), kind));
    }
    target = value;
  });
}

void Flags::list(const std::string& name, const std::string& kind, std::vector<std::string>& target,
                 const std::string& help) {
  const bool operand = !name.starts_with('-');
  app_.add_option(name, target, help)
      ->type_name(operand ? "" : kind)
      ->allow_extra_args(operand)
      ->required(operand)
      ->group(group_);
}

void Flags::choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
                   const std::string& help) {
  on_text(name, fmt::format("{}", fmt::join(choices, "|")), help, [&target, name, choices](const std::string& value) {
    const auto found = std::ranges::find(choices, lower_case(value), lower_case);
    if (found == choices.end()) {
      throw InputError(
          fmt::format("{}: {} is not one of {}", last_name(name), excerpt(value), fmt::join(choices, ", ")));
    }
    target = *found;
  });
}

void Flags::on_number(const std::string& name, std::uint64_t least, std::uint64_t most, const std::string& help,
                      const std::function<void(std::uint64_t)>& store) {
  on_text(name, "N", help, [=](const std::string& text) {
    const std::optional<std::uint64_t> value = try_parse_number(text);
    if (!value || *value < least || *value > most) {
      throw InputError(
          fmt::format("{}: {} is not a number from {} to {}", last_name(name), excerpt(text), least, most));
    }
    store(*value);
  });
}

}  // namespace zx

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
  try {
    zx::typed_program = zx::typed_words = zx::shell_word(argv[0]);
    for (int i = 1; i < argc; ++i) zx::typed_words += " " + zx::shell_word(argv[i]);
    const int status = zx::dispatch(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return zx::complain(fmt::format("standard output: {}", std::strerror(errno)), zx::kExitBadInput);
  } catch (const zx::CheckFailure& failure) {
    return zx::complain(failure.check + ": " + failure.what(), zx::kExitFailure);
  } catch (const std::bad_alloc&) {
    return zx::complain("out of memory", zx::kExitBadInput);
  } catch (const std::exception& error) {
    return zx::complain(error.what(), zx::kExitBadInput);
  }
}
