#include <fmt/core.h>

#include <algorithm>

#include "sim/report/results.hpp"
#include "sim/scenario/read_call.hpp"

namespace zx {
namespace {

constexpr std::int64_t kNewestFormat = 1;
constexpr unsigned kMostSoundFrames = 3000;
constexpr unsigned kMostDisturbedFrames = 3000, kHighestDisturbRate = 100;
constexpr unsigned kHighestHz = 20'000;
constexpr std::string_view kMachineMark = "{machine}";

std::unique_ptr<const Setting> read_root(const std::string& path) {
  std::unique_ptr<const Setting> root = Setting::read(path);
  if (root->entries().empty()) root->fail("the scenario is empty");
  if (const Setting* format = root->find("format");
      format != nullptr && format->integer(1, INT32_MAX) > kNewestFormat) {
    format->fail(fmt::format("needs a later zxsim: this one reads format {}", kNewestFormat));
  }
  root->allow_only(
      {"format",       "description", "program", "defines",          "include",     "symbols", "rom",      "machine",
       "ay",           "timing",      "issue",   "kempston",         "tape_pulses", "seed",    "lockstep", "disturb",
       "disturb_rate", "frames",      "until",   "interrupt_vector", "keys",        "poke",    "expect",   "at",
       "checks",       "save",        "call"});
  return root;
}

bool switch_of(const Setting& table, std::string_view key, bool otherwise = false) {
  const Setting* value = table.find(key);
  return value == nullptr ? otherwise : value->boolean();
}

Program open_program_of(const Setting& root, std::optional<Model> machine) {
  ProgramOptions options{.model = machine, .ay = switch_of(root, "ay"), .kempston = switch_of(root, "kempston", true)};
  constexpr std::array<std::string_view, 2> kTimings{"early", "late"};
  if (const Setting* timing = root.find("timing")) options.late_timing = timing->choice(kTimings) == 1;
  if (const Setting* issue = root.find("issue")) options.issue2 = issue->integer(2, 3) == 2;
  if (const Setting* rom = root.find("rom")) options.rom = rom->path();
  if (const Setting* symbols = root.find("symbols")) options.symbols = symbols->path();
  if (const Setting* include = root.find("include")) {
    for (const Setting& folder : include->one_or_more()) options.include_folders.push_back(folder.path());
  }
  if (const Setting* defines = root.find("defines")) {
    for (const Setting& define : defines->entries()) {
      options.defines.emplace_back(define.key(),
                                   define.is(Setting::Kind::kText) ? define.text() : std::to_string(define.integer()));
    }
  }
  const Setting& program = root.require("program");
  const std::string path = program.path();
  try {
    return open_program(path, options);
  } catch (const InputError& error) {
    program.fail(error.what());
  }
}

class ScenarioReader {
 public:
  ScenarioReader(const Setting& root, Scenario& scenario)
      : root_(root), scenario_(scenario), session_(scenario.session), values_(scenario.program) {}

  void read() {
    if (const Setting* description = root_.find("description")) scenario_.description = description->text();
    read_run();
    if (const Setting* poke = root_.find("poke")) read_poke(*poke);
    if (const Setting* checks = root_.find("checks")) read_checks(*checks);
    if (const Setting* expect = root_.find("expect")) read_final_expectation(*expect);
    if (const Setting* steps = root_.find("at")) {
      for (const Setting& step : steps->list()) scenario_.steps.push_back(read_step(step));
    }
    if (const Setting* save = root_.find("save")) read_save(*save);
    if (const Setting* calls = root_.find("call")) {
      session_.unscripted_input = true;
      for (const Setting& call : calls->list()) {
        scenario_.calls.push_back(read_call(call, values_, timing_of(scenario_.program.machine)));
      }
    }
    if (!scenario_.has_run) refuse_what_needs_a_run();
  }

 private:
  std::uint64_t frame_of(const Setting& value, std::uint64_t least = 0) const {
    const auto frame = static_cast<std::uint64_t>(values_.number(value, least, kMostFrames));
    if (frame > session_.frames) value.fail(fmt::format("the run has only {} frames", session_.frames));
    return frame;
  }

  void read_run() {
    const Setting* frames = root_.find("frames");
    const Setting* until = root_.find("until");
    scenario_.has_run = frames != nullptr || until != nullptr;
    if (until != nullptr) {
      session_.until = values_.address(*until);
      session_.frames = kDefaultUntilFrames;
    }
    if (frames != nullptr) session_.frames = frames->integer(1, kMostFrames);
    if (const Setting* keys = root_.find("keys")) session_.keys = parse_keys(keys->text(), keys->where());
    session_.lockstep = switch_of(root_, "lockstep");
    session_.load.tape_pulses = switch_of(root_, "tape_pulses");
    if (const Setting* vector = root_.find("interrupt_vector")) session_.interrupt_vector = values_.byte(*vector);
    read_disturbance();
  }

  void read_disturbance() {
    constexpr std::array<std::string_view, 6> kNames{"int", "nmi", "wait", "busrq", "restart", "gaps"};
    constexpr std::array<ExpansionLines, 4> kLines{kPullInt, kPullNmi, kPullWait, kPullBusrq};
    const Setting* disturb = root_.find("disturb");
    for (const Setting& kind : disturb == nullptr ? std::span<const Setting>() : disturb->one_or_more()) {
      const std::size_t choice = kind.choice(kNames);
      if (choice < kLines.size()) {
        session_.disturb |= kLines[choice];
      } else {
        (kNames[choice] == "restart" ? session_.restarts : session_.enable_gaps) = true;
      }
    }
    if (const Setting* rate = root_.find("disturb_rate")) {
      if (session_.disturb == 0) rate->fail("needs a line to pull: name one in 'disturb'");
      session_.disturb_rate = rate->integer(1, kHighestDisturbRate);
    }
    const unsigned most_frames = kMostDisturbedFrames / session_.disturb_rate;
    if (disturb != nullptr && scenario_.has_run && session_.frames > most_frames) {
      disturb->fail(fmt::format("works for runs of up to {} frames", most_frames));
    }
  }

  void refuse_what_needs_a_run() const {
    for (const char* key : {"expect", "at", "save", "keys", "disturb"}) {
      if (const Setting* setting = root_.find(key)) setting->fail("needs a run: add 'frames' or 'until' at the top");
    }
    if (session_.checks.missed_frames != Severity::kOff || session_.checks.tearing != Severity::kOff) {
      root_.require("checks").fail("missed_frames and tearing need a run: add 'frames' or 'until' at the top");
    }
    if (scenario_.calls.empty()) root_.fail("there is nothing to do: add 'frames', 'until' or a [[call]]");
    if (scenario_.program.kind == ProgramKind::kTape) {
      root_.require("program").fail("a tape must load before its routines are called: add 'until' or 'frames'");
    }
  }

  // The loader's pokes also reach each block of a tape as it arrives.
  void read_poke(const Setting& table) {
    for (MemorySpec& spec : values_.memory(table, Purpose::kSet)) {
      if (spec.bank || spec.same_as) {
        scenario_.poke.push_back(std::move(spec));
      } else {
        session_.load.pokes.push_back({spec.address, spec.bytes()});
      }
    }
  }

  void read_checks(const Setting& table) {
    std::vector<std::string_view> keys{"while", "from"};
    for (const NamedCheck& check : kNamedChecks) {
      keys.push_back(check.name);
      const Setting* level = table.find(check.name);
      if (level != nullptr) session_.checks.*check.severity = static_cast<Severity>(level->choice(kSeverityNames));
    }
    table.allow_only(keys);
    if (const Setting* flag = table.find("while")) {
      session_.checks.play.flag = ram_address(values_.address(*flag), flag->where());
    }
    if (const Setting* from = table.find("from")) session_.checks.play.from_frame = frame_of(*from);
  }

  PictureSpec read_picture(const Setting& value) const {
    const bool detailed = value.is(Setting::Kind::kTable);
    if (detailed) value.allow_only({"file", "area"});
    const Setting& file = detailed ? value.require("file") : value;
    if (extension_of(file.text()) != ".png") file.fail("the picture's name must end in .png");
    PictureSpec spec{.path = file.path()};
    for (std::size_t mark = 0; (mark = spec.path.find(kMachineMark)) != std::string::npos; spec.per_machine = true) {
      spec.path.replace(mark, kMachineMark.size(), name_of(scenario_.program.machine.model));
    }
    if (const Setting* area = detailed ? value.find("area") : nullptr) {
      const std::span<const Setting> numbers = area->list();
      if (numbers.size() != 4) area->fail("expected [x, y, width, height]");
      spec.left = values_.number(numbers[0], 0, Frame::kWidth - 1);
      spec.top = values_.number(numbers[1], 0, Frame::kHeight - 1);
      spec.width = values_.number(numbers[2], 1, Frame::kWidth - spec.left);
      spec.height = values_.number(numbers[3], 1, Frame::kHeight - spec.top);
    }
    return spec;
  }

  SoundSpec read_sound(const Setting& table) const {
    table.allow_only({"frames", "silent", "hz", "level"});
    SoundSpec spec;
    if (const Setting* frames = table.find("frames")) spec.frames = values_.number(*frames, 1, kMostSoundFrames);
    if (const Setting* silent = table.find("silent")) spec.silent = silent->boolean();
    if (const Setting* level = table.find("level")) spec.level = values_.condition(*level, 100, Purpose::kExpect);
    if (const Setting* hz = table.find("hz")) {
      if (hz->is(Setting::Kind::kTable)) hz->allow_only({"min", "max"});
      const Condition range = values_.condition(*hz, kHighestHz, Purpose::kExpect);
      const double slack = range.min == range.max ? 0.01 * static_cast<double>(range.min) : 0;
      spec.hz = {static_cast<double>(range.min) - slack, static_cast<double>(range.max) + slack};
    }
    if (!spec.silent && !spec.hz && !spec.level) table.fail("needs silent, hz or level");
    return spec;
  }

  Expectation read_expectation(const Setting& table, std::vector<std::string_view> others = {}) const {
    others.insert(others.end(), {"picture", "sound", "console"});
    Expectation expect{.place = table.place(), .state = values_.state(table, Purpose::kExpect, others)};
    if (const Setting* picture = table.find("picture")) expect.picture = read_picture(*picture);
    if (const Setting* sound = table.find("sound")) expect.sound = read_sound(*sound);
    if (const Setting* console = table.find("console")) {
      for (const Setting& text : console->one_or_more()) {
        if (text.text().empty()) text.fail("the text is empty");
        expect.console.push_back(text.text());
      }
    }
    return expect;
  }

  void read_final_expectation(const Setting& table) {
    scenario_.expect = read_expectation(table, {"max_frame_tstates", "mean_frame_tstates"});
    UpdateBudget& budget = session_.checks.budget;
    if (const Setting* max = table.find("max_frame_tstates")) budget.max_tstates = values_.number(*max, 1, INT32_MAX);
    if (const Setting* mean = table.find("mean_frame_tstates")) {
      budget.mean_tstates = values_.number(*mean, 1, INT32_MAX);
    }
  }

  Step read_step(const Setting& table) const {
    table.allow_only({"frame", "reach", "hit", "every", "to", "name", "expect", "poke"});
    const auto needs = [&](std::string_view key, std::string_view other) {
      const Setting* value = table.find(key);
      if (value != nullptr && table.find(other) == nullptr) value->fail(fmt::format("goes with '{}'", other));
      return value;
    };
    Step step{.place = table.place()};
    if (const Setting* name = table.find("name")) step.place += fmt::format(" ({})", name->text());
    if (const Setting* frame = table.find("frame")) step.frame = frame_of(*frame);
    if (const Setting* reach = table.find("reach")) step.reach = values_.address(*reach);
    if (const Setting* every = table.find("every")) step.every = values_.number(*every, 1, kMostFrames);
    if (const Setting* hit = needs("hit", "reach")) step.hit = values_.number(*hit, 1, INT64_MAX);
    if (const Setting* to = needs("to", "every")) step.to = frame_of(*to, step.frame);
    if (step.reach && step.every != 0) table.fail("'reach' does not go with 'every'");
    if (!step.reach && step.every == 0 && table.find("frame") == nullptr) table.fail("needs frame, reach or every");

    if (const Setting* expect = table.find("expect")) step.expect = read_expectation(*expect);
    step.expect.place = step.place;
    if (const Setting* poke = table.find("poke")) step.poke = values_.memory(*poke, Purpose::kSet);
    return step;
  }

  void read_save(const Setting& table) {
    table.allow_only({"png", "wav", "gif", "vcd", "profile"});
    SaveSpec& save = scenario_.save;
    if (const Setting* png = table.find("png")) {
      for (const Setting& frame : png->one_or_more()) save.pngs.push_back(frame_of(frame, 1));
    }
    save.wav = switch_of(table, "wav");
    save.profile = switch_of(table, "profile");
    const auto last_frame = static_cast<std::int64_t>(session_.frames - 1);
    if (const Setting* vcd = table.find("vcd")) save.vcd = values_.number(*vcd, 0, last_frame);
    if (const Setting* gif = table.find("gif"); gif != nullptr && gif->is(Setting::Kind::kTable)) {
      gif->allow_only({"from", "to"});
      const Setting* from = gif->find("from");
      const Setting* to = gif->find("to");
      const std::uint64_t first = from == nullptr ? 0 : values_.number(*from, 0, last_frame);
      save.gif = {first, to == nullptr ? kMostFrames : frame_of(*to, first)};
    } else if (switch_of(table, "gif")) {
      save.gif = {0, kMostFrames};
    }
  }

  const Setting& root_;
  Scenario& scenario_;
  SessionOptions& session_;
  ValueReader values_;
};

template <typename Value>
void add_once(std::vector<Value>& values, const Setting& source, const Value& value) {
  if (std::ranges::find(values, value) != values.end()) source.fail("is listed twice");
  values.push_back(value);
}

}  // namespace

ScenarioOutline read_outline(const std::string& path) {
  constexpr std::size_t kMostSeeds = 10'000;
  const std::unique_ptr<const Setting> root = read_root(path);
  ScenarioOutline outline;
  if (const Setting* machines = root->find("machine")) {
    for (const Setting& name : machines->one_or_more()) {
      add_once(outline.machines, name, std::optional(static_cast<Model>(name.choice(kMachineNames))));
    }
  } else {
    outline.machines.emplace_back();
  }
  if (const Setting* seeds = root->find("seed")) {
    if (seeds->one_or_more().size() > kMostSeeds) seeds->fail(fmt::format("more than {} seeds", kMostSeeds));
    for (const Setting& seed : seeds->one_or_more()) {
      add_once(outline.seeds, seed, static_cast<std::uint32_t>(seed.integer(0, UINT32_MAX)));
    }
  } else {
    outline.seeds.push_back(SessionOptions{}.seed);
  }
  if (const Setting* frames = root->find("frames")) outline.effort = frames->integer(1, kMostFrames);
  if (switch_of(*root, "lockstep")) outline.effort += outline.effort / 3;
  return outline;
}

Scenario read_scenario(const std::string& path, std::optional<Model> machine, std::uint32_t seed) {
  const std::unique_ptr<const Setting> root = read_root(path);
  Scenario scenario{.program = open_program_of(*root, machine), .session = {.seed = seed}};
  ScenarioReader(*root, scenario).read();
  return scenario;
}

}  // namespace zx
