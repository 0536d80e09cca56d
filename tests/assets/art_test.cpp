#include "tests/assets/zxasset.hpp"

namespace zx::assets {
namespace {

using ::testing::HasSubstr;

class Art : public Zxasset {
 protected:
  Result convert(const std::string& text, const std::string& subcommand = "art") const {
    write("in.txt", text);
    return run(subcommand + " in.txt -o out");
  }
};

TEST_F(Art, PacksFramesOneAfterTheOtherWithRowsPaddedToBytes) {
  EXPECT_EQ(
      convert("; A ball.\n[ball]\n#........# .#........\n.......... ##########\n\n#.#.#.#.#.\n.#.#.#.#.#\n").output,
      "BALL_WIDTH equ 2\nBALL_HEIGHT equ 2\nBALL_FRAMES equ 3\nball:\n"
      "        db   $80,$40,$00,$00,$40,$00,$FF,$C0,$AA,$80,$55,$40\n");
}

TEST_F(Art, CanSetTheDotsInstead) { EXPECT_THAT(convert("[a]\n##....#.\n", "art --set=.").output, HasSubstr("$3D")); }

TEST_F(Art, CompilesEachFrameToARoutine) {
  EXPECT_THAT(convert("[a]\n#............... ........#######.\n", "code").output,
              HasSubstr("a_1:\n        pop  hl\n        add  hl,bc\n        ld   (hl),b\n        inc  l\n"
                        "        ld   (hl),$FE\n        jp   (iy)\n"));
}

TEST_F(Art, ReadsAFileHoweverItWasSaved) {
  const std::string clean = convert("[a]\n#. .#\n.# #.\n").output;
  ASSERT_NE(clean, "");
  for (const char* text : {"\xEF\xBB\xBF[a]\r\n#. .#\r\n.# #.\r\n",
                           "\n\n  [a] ; note\n\n\t#.\t.#  \n; between\n .#   #.", "[a]\n#. .#\n.# #.\n\n \n"}) {
    EXPECT_EQ(convert(text).output, clean) << text;
  }
}

TEST_F(Art, NamesTheLineAndColumnOfAFaultAndKeepsTheOldOutput) {
  write("out", "old");
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"[a]\n##\n#x\n", "in.txt:3:2: error: a pixel is # or ."},
           {"[a]\n## ###\n", "in.txt:2:4: error: 3 pixels here, but a is 2 wide"},
           {"[a]\n# #\n#\n", "in.txt:3:1: error: 1 frames here, but 2 in the row above"},
           {"[a]\n#\n\n#\n#\n", "in.txt:4:1: error: 2 rows here, but a is 1 high"},
           {"##\n", "in.txt:1:1: error: expected [name] before"},
           {"[a b]\n#\n", "in.txt:1:1: error: expected [name], where"},
           {"[\n", "in.txt:1:1: error: expected [name], where"},
           {"[a]\n#\n[A]\n#\n", "in.txt:3:1: error: a second picture named A"},
           {"[a]\n[b]\n#\n", "in.txt:1:1: error: a has no rows"},
           {"", "in.txt:1:1: error: the file has no pictures"},
           {std::string("\xFF\xFE[\0a\0]\0", 8), "in.txt: not UTF-8 text"},
           {std::string(2 << 20, '#'), "in.txt: too large"}}) {
    const Result result = convert(text);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr(message));
    EXPECT_EQ(result.output, "old");
  }
}

TEST_F(Art, ReportsBadUsageAndFilesThatCannotBeOpened) {
  EXPECT_EQ(run("paint -o out").status, 2);
  EXPECT_THAT(run("art in.txt").errors, HasSubstr("Usage: zxasset"));
  EXPECT_THAT(convert("[a]\n#\n", "art --size=2").errors, HasSubstr("Usage: zxasset art"));
  EXPECT_EQ(run("art missing.txt -o out").errors, "missing.txt: cannot read: No such file or directory\n");
  EXPECT_EQ(run("art in.txt -o /dev/full").errors, "/dev/full: cannot write: No space left on device\n");
}

}  // namespace
}  // namespace zx::assets
