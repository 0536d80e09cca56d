// The vectors here are our own, worked out from the Z80's manual.
#include "sim/vectors/vectors.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/media/files.hpp"
#include "sim/model/errors.hpp"

namespace zx {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

// INI at 0x0100, with BC = 0x0210 and HL = 0x9000, reading 0x20.
const std::string kJson = read_text(ZX_SOURCE_DIR "/tests/vectors/own/ini.json");

// PUSH BC, and a HALT under the name of the case that Fuse gets wrong.
const std::string kStarts = read_text(ZX_SOURCE_DIR "/tests/vectors/own/cases.in");

const std::string kEnds = read_text(ZX_SOURCE_DIR "/tests/vectors/own/cases.expected");

std::string with_last_replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.rfind(from), from.size(), to);
}

class Vectors : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string write(const std::string& name, std::string_view text) const {
    std::ofstream(folder + "/" + name, std::ios::binary) << text;
    return folder + "/" + name;
  }
  // The output, or "bad input: " and the message.
  static std::string run(const std::vector<std::string>& paths, std::uint64_t max_failures = 100) {
    std::ostringstream out;
    try {
      run_vectors(paths, out, max_failures);
    } catch (const InputError& error) {
      return std::string("bad input: ") + error.what();
    }
    return out.str();
  }
  std::string run_json(std::string_view text) const { return run({write("v.json", text)}); }
  std::string run_fuse(std::string_view starts, std::string_view ends) const {
    write("tests.expected", ends);
    return run({write("tests.in", starts)});
  }

  std::string folder = testing::TempDir() + "zx-vectors-XXXXXX";
};

TEST_F(Vectors, JsonPassesPlainGzippedAndWithAByteOrderMark) {
  EXPECT_EQ(run_json(kJson), "1 passed, 0 failed\n");
  EXPECT_EQ(run_json("\xEF\xBB\xBF" + std::string(kJson) + "\r\n"), "1 passed, 0 failed\n");
  const std::string path = folder + "/V.JSON.GZ";
  gzFile file = gzopen(path.c_str(), "wb");
  gzwrite(file, kJson.data(), kJson.size());
  gzclose(file);
  EXPECT_EQ(run({folder}), "2 passed, 0 failed\n");
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 4);
  EXPECT_EQ(run({path}), "bad input: " + path + ": unexpected end of file");
}

TEST_F(Vectors, ChangingAnyNumberOfTheOutcomeFails) {
  unsigned spoilt = 0;
  for (std::size_t at = kJson.find("\"final\""); at + 1 < kJson.size(); ++at) {
    if (std::isdigit(kJson[at]) == 0 || (kJson[at + 1] != ',' && kJson[at + 1] != ']')) continue;
    std::string json(kJson);
    json[at] ^= 1;
    EXPECT_THAT(run_json(json), EndsWith("0 passed, 1 failed\n")) << json.substr(at - 20, 30);
    ++spoilt;
  }
  EXPECT_EQ(spoilt, 25U + 6 + 16 + 4 + 2);
}

TEST_F(Vectors, AFailureSaysWhatDiffers) {
  for (const auto& [from, to, difference] : std::vector<std::array<const char*, 3>>{
           {"\"wz\":529", "\"wz\":530", "v.json: ini: MEMPTR expected 0x0212, seen 0x0211\n"},
           {"-wm-", "r-m-", "T-state 15 expected [0x9000 0x20 r-m-], seen [0x9000 0x20 -wm-]"},
           {"[528,32,\"----\"]", "[528,null,\"----\"]", "T-state 13 expected [0x0210 null ----]"},
           {",[36864,null,\"----\"]", "", "T-state 16 expected none, seen [0x9000 null ----]"},
           {"[36864,32]", "[36864,33]", "memory 0x9000 expected 0x21, seen 0x20"},
           {",[36864,32]", "", "memory 0x9000 was written, but the vector does not list it"},
           {"\"r\"]]", "\"w\"]]", "port access 1 expected [0x0210 0x20 w], seen [0x0210 0x20 r]"},
           {"[[528,32,\"r\"]]", "[]", "port access 1 expected none"}}) {
    EXPECT_THAT(run_json(with_last_replaced(kJson, from, to)), AllOf(HasSubstr(difference), EndsWith("1 failed\n")));
  }
}

TEST_F(Vectors, FailuresPastTheLimitAreCountedButNotShown) {
  const std::string path = write("v.json", with_last_replaced(kJson, "529", "1"));
  EXPECT_THAT(run({path, path, path}, 1), EndsWith("seen 0x0211\nFailures not shown: 2\n0 passed, 3 failed\n"));
}

TEST_F(Vectors, BrokenJsonIsBadInput) {
  const auto bad = [&](const std::string& cause) {
    return AllOf(HasSubstr("bad input: " + folder + "/v.json: "), HasSubstr(cause));
  };
  EXPECT_THAT(run({"/dev/zero"}), HasSubstr("/dev/zero: not text"));
  EXPECT_THAT(run_json("[]"), bad("holds no vectors"));
  EXPECT_THAT(run_json("{}"), bad("not a JSON list"));
  EXPECT_THAT(run_json(with_last_replaced(kJson, "\"q\"", "\"z\"")), bad("vector 1: q is missing"));
  EXPECT_THAT(run_json(with_last_replaced(kJson, "\"a\":2", "\"a\":258")), bad("from 0 to 255"));
  EXPECT_THAT(run_json(with_last_replaced(kJson, "cycles", "other")), bad("cycles is missing"));
  for (std::size_t size = 0; size < kJson.size(); size += 13) EXPECT_THAT(run_json(kJson.substr(0, size)), bad(""));
  EXPECT_THAT(run({folder + "/absent.json"}), HasSubstr("absent.json: No such file"));
}

TEST_F(Vectors, FuseCasesPassAndAnExcuseIsNamed) {
  EXPECT_THAT(run_fuse(kStarts, kEnds),
              AllOf(HasSubstr("tests.in: 76: excused: Fuse leaves PC on a HALT"), EndsWith("\n2 passed, 0 failed\n")));
  EXPECT_THAT(run({folder + "/tests.expected", folder + "/tests.in"}), EndsWith("\n2 passed, 0 failed\n"));
  std::string crlf;
  for (const char letter : kEnds) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_THAT(run_fuse(kStarts, crlf), EndsWith("\n2 passed, 0 failed\n"));
}

TEST_F(Vectors, ASpoiltFuseCaseFailsEvenIfItIsExcused) {
  for (const auto& [from, to, difference] : std::vector<std::array<const char*, 3>>{
           {"4 MC 0501", "4 MC 0500", "push: event 3 expected [4 MC 0500], seen [4 MC 0501]"},
           {"    5 MC 8fff\n", "", "event 4 expected [8 MW 8fff 12], seen [5 MC 8fff]"},
           {"0 11", "0 12", "T-states expected 12, seen 11"},
           {"8ffe 34 12 -1", "8ffe 34 -1", "memory 0x8FFF expected 0xEF, seen 0x12"},
           {"00 01 0 0 0 1 4", "00 02 0 0 0 1 4", "76: R expected 0x02, seen 0x01"},
           {"0000 0000\n00 01", "0002 0000\n00 01", "76: PC expected 0x0002, seen 0x0001"}}) {
    EXPECT_THAT(run_fuse(kStarts, with_last_replaced(kEnds, from, to)),
                AllOf(HasSubstr(difference), EndsWith("1 passed, 1 failed\n")));
  }
  EXPECT_THAT(run_fuse(with_last_replaced(kStarts, "76\n0000", "halt\n0000"),
                       with_last_replaced(kEnds, "76\n    0", "halt\n    0")),
              HasSubstr("halt: PC expected 0x0000, seen 0x0001"));
}

TEST_F(Vectors, ACutOffFuseFileNeverPasses) {
  for (std::size_t size = 0; size + 1 < kEnds.size(); size += 3) {
    EXPECT_THAT(run_fuse(kStarts, kEnds.substr(0, size)), HasSubstr("bad input: " + folder)) << size;
  }
  for (std::size_t size = 0; size + 1 < kStarts.size(); size += 3) {
    EXPECT_THAT(run_fuse(kStarts.substr(0, size), kEnds), HasSubstr("bad input: " + folder)) << size;
  }
  std::filesystem::remove(folder + "/tests.expected");
  EXPECT_THAT(run({write("tests.in", kStarts)}), HasSubstr("tests.expected: No such file"));
}

}  // namespace
}  // namespace zx
