#include <fmt/core.h>

#include <algorithm>

#include "sim/media/picture.hpp"
#include "sim/media/sound.hpp"
#include "tests/cli/zxsim_test.hpp"

namespace zx {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Zxsim, VersionAndHelpWithExamples) {
  EXPECT_THAT(zxsim("--version").out, testing::MatchesRegex("zxsim [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  for (const std::string command : {"", "run", "test", "merge", "vectors"}) {
    const Outcome help = zxsim(command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  zxsim " + command));
  }
  EXPECT_EQ(zxsim("").status, 2);
}

TEST_F(Zxsim, UntilPokeDumpAndJson) {
  const Outcome run = zxsim(
      "run --poke score=1,2 routines.asm --machine 128K --until ready --dump counter:3=m.dat "
      "--dump '$8000:0x1=n.dat' --lockstep --json > r.json");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_EQ(read_file(path("m.dat")), (Bytes{7, 1, 2}));
  EXPECT_EQ(read_file(path("n.dat")), Bytes{0x3E});
  EXPECT_EQ(shell("jq -c '[.result, .stop, .machine, .registers.pc, .frames]' r.json"),
            "[\"pass\",\"until\",\"128k\",32777,0]\n");
}

TEST_F(Zxsim, KeysReachTheProgramInTheirFrames) {
  put("keys.asm", " org $8000\n di\nwait: ld a,$DF\n in a,(254)\n rra\n jr c,wait\npressed: jr $");
  put("keys.txt",
      "\xEF\xBB\xBF"
      "1:O\r\n4:p\r\n");
  EXPECT_THAT(zxsim("run keys.asm --until pressed --keys '1:O 3-5:P'").out, HasSubstr("in frame 3 "));
  EXPECT_THAT(zxsim("run keys.asm --until pressed --keys-file keys.txt").out, HasSubstr("in frame 4 "));
}

TEST_F(Zxsim, TheSeedAloneDecidesPowerOnMemory) {
  put("rom.asm", " org 0\n di\n halt");
  for (const std::string name : {"1", "2", "0x1"})
    zxsim(fmt::format("run rom.asm --frames 1 --dump 32768:64={0} --seed {0}", name));
  EXPECT_EQ(read_file(path("1")), read_file(path("0x1")));
  EXPECT_NE(read_file(path("1")), read_file(path("2")));
}

TEST_F(Zxsim, EveryOutputIsWritten) {
  const Outcome run =
      zxsim("run routines.asm --frames 3 --png a.png --wav a.wav --gif a.gif --vcd a.vcd --save-szx a.szx");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_EQ(run.out, "PASS routines.asm (48k): 3 frames\n");
  EXPECT_EQ(read_png(path("a.png")).at(0, 0), 7);
  EXPECT_NEAR(read_wav(path("a.wav")).size(), 3 * 69888 / 3.5e6 * kSampleRate, 5);
  EXPECT_EQ(shell("head -c 6 a.gif"), "GIF89a");
  EXPECT_THAT(read_text(path("a.vcd")), HasSubstr("$enddefinitions"));
  EXPECT_EQ(zxsim("run a.szx --until 0x8009 --frames 1").status, 0);
}

TEST_F(Zxsim, APictureOfARunShorterThanAFrameIsTheNextWholeOne) {
  const Outcome run = zxsim("run routines.asm --until ready --png a.png");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.errors, HasSubstr("no frame was whole"));
  EXPECT_EQ(read_png(path("a.png")).at(0, 0), 7);
}

TEST_F(Zxsim, ARunThatEndsBeforeItsTapeSaysSo) {
  shell("'" ZX_BUILD_DIR "/zxasm' routines.asm -o routines.tap");
  EXPECT_THAT(zxsim("run routines.tap --frames 2").errors, HasSubstr("ended before the tape did"));
  EXPECT_EQ(zxsim("run routines.tap --until 0x8009").errors, "");
}

TEST_F(Zxsim, ProgressShowsOnATerminalOnly) {
  const std::string run = std::string(kProgram) + "run routines.asm --frames 1000000";
  // script gives the command a terminal, and passes on what is typed.
  const Outcome seen = outcome_of(
      "touch seen; (until grep -q 'frames/s\\|zxsim:' seen; do sleep 0.1; done; printf '\\003') | "
      "script -qfec \"exec " +
      run + "\" seen");
  EXPECT_EQ(seen.status, 130);
  EXPECT_THAT(seen.out, testing::ContainsRegex("frame [0-9]+ of 1000000"));
  EXPECT_EQ(outcome_of("timeout -s INT 2 " + run).errors, "");
}

TEST_F(Zxsim, ConsoleTextGoesToStandardOutputOrIntoTheJson) {
  put("hi.asm", " org $8000\n ld a,'H'\n rst 16\ndone: jr $");
  EXPECT_THAT(zxsim("run hi.asm --until done --console").out, StartsWith("H\nPASS"));
  EXPECT_EQ(zxsim("run hi.asm --until done --console --json | jq -c .console").out, "\"H\\n\"\n");
}

TEST_F(Zxsim, AFailureExitsWithOneAndLeavesOutputsWavesAndTheCommands) {
  put("bad.asm", " org $8000\n halt\n halt\noops: ld (1),a\n jr $");
  const Outcome warned = zxsim("run bad.asm --frames 4");
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.errors, StartsWith("warning: rom_writes: frame 2"));

  const Outcome failed = zxsim("run bad.asm --frames 4 --check rom-writes --png a.png --keys '1:A 2:B'");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, StartsWith("FAIL"));
  EXPECT_THAT(failed.errors, AllOf(HasSubstr("(oops, bad.asm:4)"), HasSubstr("gtkwave "), HasSubstr("'1:A 2:B'")));
  EXPECT_TRUE(file_exists(path("a.png")));
  EXPECT_TRUE(file_exists(path("bad-failure.vcd")));

  const Outcome lost = zxsim("run routines.asm --until double --frames 2 --json");
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.out, HasSubstr("\"check\": \"until\""));
}

TEST_F(Zxsim, BadUsageExitsWithTwoAndOneLineAndWritesNothing) {
  const std::string run = "run routines.asm --wav a.wav ";
  const std::pair<std::string, std::string> cases[] = {{"tests routines.asm", "did you mean test?"},
                                                       {"run", "PROGRAM"},
                                                       {"run gone.tap", "gone.tap"},
                                                       {run + "extra.tap", "extra.tap"},
                                                       {run + "--frams 3", "did you mean --frames?"},
                                                       {run + "--frames", "--frames: needs a value"},
                                                       {run + "--frames 1 --frames 2", "--frames: is given twice"},
                                                       {run + "--frames 0", "--frames"},
                                                       {run + "--frames ten", "ten"},
                                                       {run + "--frames 99999999999999999999", "--frames"},
                                                       {run + "--seed -1", "--seed"},
                                                       {run + "--machine 16k", "48k, 128k"},
                                                       {run + "--until redy", "ready"},
                                                       {run + "--until 65536", "--until"},
                                                       {run + "--keys 5:SPCE", "SPCE"},
                                                       {run + "--keys-file /dev/null", "/dev/null"},
                                                       {run + "--sym /dev/null", "/dev/null: the file has no symbols"},
                                                       {run + "--check taering", "taering"},
                                                       {run + "--check snow=yes", "off, warn or fail"},
                                                       {run + "--dump 0x8000=m.dat", "ADDRESS:LENGTH=FILE"},
                                                       {run + "--dump 0xFFFF:2=m.dat", "length"},
                                                       {run + "--png --json", "--png"},
                                                       {run + "--png ''", "--png"},
                                                       {run + "--png routines.asm", "not overwritten"},
                                                       {run + "--gif ./a.wav", "two outputs"},
                                                       {run + "--save-szx a.sna", ".szx"},
                                                       {run + "--png routines.asm/a.png", "routines.asm/a.png"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome refused = zxsim(arguments);
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.errors, HasSubstr(cause)) << arguments;
    EXPECT_EQ(std::ranges::count(refused.errors, '\n'), 1) << refused.errors;
    EXPECT_EQ(shell("ls -A | grep -v '^\\.\\(out\\|errors\\|printed\\)$'"), "routines.asm\n") << arguments;
  }
}

TEST_F(Zxsim, AFullDiskIsAnError) {
  for (const std::string output : {"--png /dev/full", "--dump 0:16=/dev/full", "--json > /dev/full"}) {
    const Outcome full = zxsim("run routines.asm --frames 2 " + output);
    EXPECT_EQ(full.status, 2) << output;
    EXPECT_THAT(full.errors, HasSubstr("No space"));
  }
}

TEST_F(Zxsim, AnOutputThatStopsHalfwayIsAnErrorAndLeavesNothing) {
  for (const std::string output : {"--wav out/a.wav", "--vcd out/a.vcd", "--fst out/a.fst", "--save-szx out/a.szx"}) {
    const Outcome cut = outcome_of(std::string("ulimit -f 8; ") + kProgram + "run routines.asm --frames 6 " + output);
    EXPECT_EQ(cut.status, 2) << output;
    EXPECT_THAT(cut.errors, HasSubstr("out/a.")) << output;
    EXPECT_EQ(shell("ls -A out"), "") << output;
  }
}

TEST_F(Zxsim, CtrlCLeavesValidFiles) {
  put("late.asm", " org $8000\n halt\n halt\n halt\n ld a,'!'\n rst 16\n ld a,13\n rst 16\n jr $");
  const Outcome run =
      interrupted("run late.asm --frames 1000000 --console --png a.png --wav a.wav --gif a.gif", "grep -q ! .out");
  EXPECT_EQ(run.status, 130);
  EXPECT_THAT(run.out, HasSubstr("INTERRUPTED"));
  EXPECT_EQ(read_png(path("a.png")).at(0, 0), 7);
  EXPECT_GT(read_wav(path("a.wav")).size(), kSampleRate / 20);
  EXPECT_EQ(read_file(path("a.gif")).back(), ';');
}

}  // namespace
}  // namespace zx
