// The zxasm program, as a user or a Makefile runs it.
#include "tests/z80asm/support.hpp"

namespace zxasm {
namespace {

class Command : public InScratchFolder {
 protected:
  // Runs a tape or snapshot on Fuse under OpenSE BASIC until it reaches 0x8100, and returns the byte at 0x9000.
  std::string result_on_fuse(const std::string& flags) const {
    write("commands", "break 0x8100\ncommands 1\nprint [0x9000]\nexit 0\nend");
    run("HOME=. SDL_VIDEODRIVER=dummy timeout 60 fuse --no-sound --speed 100000 --debugger-command \"$(cat "
        "commands)\" " +
        flags);
    return said();
  }
};

TEST_F(Command, ShowsEveryErrorWithItsLineCaretAndTrail) {
  write("main.asm", " include \"lib/a.asm\"\n\tjp\tstrat ; go\nstart:\n");
  write("lib/a.asm", " macro put v\n ld a,v\n endm\n put 300\n");
  EXPECT_EQ(zxasm("main.asm"), 1);
  EXPECT_EQ(said(),
            "lib/a.asm:2:2: error: 300 (0x12c) does not fit in 8 bits\n"
            "   ld a,v\n"
            "   ^\n"
            "  which becomes\n"
            "   ld a,300\n"
            "        ^\n"
            "lib/a.asm:4:2: note: in macro 'put', used here\n"
            "main.asm:1:2: note: included from here\n"
            "main.asm:2:5: error: 'strat' is not defined; did you mean 'start'?\n"
            "  \tjp\tstrat ; go\n"
            "  \t  \t^\n");
}

TEST_F(Command, AnEmptySourceIsAnError) {
  write("empty.asm", "");
  EXPECT_EQ(zxasm("empty.asm -o o.bin"), 1);
  EXPECT_THAT(said(), HasSubstr("'empty.asm' is empty"));
}

TEST_F(Command, APatternMatchThatWouldNeverEndIsAnError) {
  write("slow.asm", " lua\n string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')\n endlua\n");
  EXPECT_EQ(zxasm("slow.asm"), 1);
  EXPECT_THAT(said(), HasSubstr("slow.asm:2: error: Lua: one call"));
}

TEST_F(Command, AFailedRunLeavesEarlierOutputAlone) {
  const std::vector<std::string> names = {"o.bin", "o.sym", "o.lst", "saved.bin", "stream.bin"};
  for (const std::string& name : names) write(name, "earlier");
  const std::string good = " device zxspectrum48\n output stream.bin\n nop\n savebin \"saved.bin\",0,1\n";
  write("bad.asm", good + " bad\n");
  write("good.asm", good);
  EXPECT_EQ(zxasm("bad.asm -o o.bin --sym=o.sym --lst=o.lst"), 1);
  EXPECT_EQ(zxasm("good.asm -o o.bin --sym=o.sym --lst=z/missing/o.lst"), 1);
  EXPECT_THAT(said(), HasSubstr("cannot write 'z/missing/o.lst'"));
  for (const std::string& name : names) EXPECT_EQ(read(name), "earlier") << name;
  run("ls -A");
  EXPECT_THAT(said(), Not(HasSubstr(".tmp")));
}

TEST_F(Command, NeverWritesOverItsSource) {
  write("main.asm", " nop\n");
  EXPECT_EQ(zxasm("main.asm --raw=./main.asm"), 1);
  EXPECT_EQ(read("main.asm"), " nop\n");
}

TEST_F(Command, FindsFilesNamedAsOnWindows) {
  write("main.asm", " include \"SUB\\part.ASM\"\n include <other.asm>\n");
  write("sub/Part.asm", " db 1\n include next.asm");
  write("sub/next.asm", " db 2");
  write("other.asm", " db 0");
  write("first/other.asm", " db 3");
  write("second/other.asm", " db 4");
  ASSERT_EQ(zxasm("main.asm -Ifirst --inc= second -o 'my out.bin' --depfile=o.d"), 0) << said();
  EXPECT_EQ(hex_of(read("my out.bin")), "01 02 04");
  EXPECT_EQ(read("o.d"), "my\\ out.bin: \\\n  main.asm \\\n  sub/Part.asm \\\n  sub/next.asm \\\n  second/other.asm\n");

  write("sub/PART.asm", "");
  EXPECT_EQ(zxasm("main.asm"), 1);
  EXPECT_THAT(said(), HasSubstr("differ only in letter case"));
}

TEST_F(Command, TakesTheFlagsOfSjasmplus) {
  write("a.asm", "start db A1,B1\n ld de,hl\n end\n bad");
  write("b.asm", " org 9\n db start\n output \"o.bin\"\n db 5");
  ASSERT_EQ(zxasm("--nologo --msg=war --fullpath --color=off -Wno-rdlow --syntax=f -DA1=1 --define B1=2 --raw=r.bin "
                  "--sym=s.sym --lst --lstlab --sld --outprefix=x_ a.asm b.asm"),
            0)
      << said();
  EXPECT_THAT(said(), HasSubstr("a.asm:2:2: warning: this is a fake instruction [fake]"));
  EXPECT_EQ(hex_of(read("r.bin")), "01 02 54 5D 00 05");
  EXPECT_EQ(hex_of(read("x_o.bin")), "05");
  EXPECT_EQ(read("s.sym"), "start: EQU 0x0000\n");
  EXPECT_THAT(read("a.lst"), HasSubstr("0x0000   start"));
  EXPECT_THAT(read("a.sld.txt"), HasSubstr("a.asm|1||0|0|0|L|,start,,+used\n"));
  EXPECT_EQ(zxasm("--syntax=f -Wno-fake -DA1=1 -DB1=65 - --raw=- < a.asm"), 0);
  EXPECT_EQ(said(), "\x01\x41\x54\x5D");
}

TEST_F(Command, BadUsageHasItsOwnStatus) {
  write("main.asm", " nop");
  for (const std::string flags :
       {"", "main.asm --what", "main.asm -o", "main.asm -o o.z80", "main.asm --zxnext", "main.asm -D=1"}) {
    EXPECT_EQ(zxasm(flags), 2) << flags;
  }
  EXPECT_EQ(zxasm("missing.asm"), 1);
  EXPECT_EQ(said(), "zxasm: error: cannot read 'missing.asm': No such file or directory\n");
}

TEST_F(Command, ListsTstatesAndSizes) {
  write("main.asm", " org $8000\n; wait\nloop: ld a,(ix+1)\n djnz loop\n if 0\n nop\n endif\ntext db \"hello\"\n");
  ASSERT_EQ(zxasm("main.asm --lst --size"), 0) << said();
  EXPECT_EQ(read("main.lst"),
            "    1  0000                     org $8000\n"
            "    2  8000                    ; wait\n"
            "    3  8000 DD 7E 01       19  loop: ld a,(ix+1)\n"
            "    4  8003 10 FB        13/8   djnz loop\n"
            "    5  8005                     if 0\n"
            "    6~ 8005                     nop\n"
            "    7  8005                     endif\n"
            "    8  8005 68 65 6C 6C        text db \"hello\"\n"
            "    8  8009 6F\n");
  for (const char* row :
       {"0x8000  0x8009     -      10\n", "      5       5  main.asm\n", "      5  0x8005   text\n"}) {
    EXPECT_THAT(said(), HasSubstr(row));
  }
}

TEST_F(Command, FillsGapsAndPadsRoms) {
  write("main.asm", " org 3\n db 2\n org 1\n db 1\n org VARIABLES\n db VALUE\n");
  ASSERT_EQ(zxasm("main.asm -DVARIABLES=5 -DVALUE=3 -o o.bin -o o.rom"), 0) << said();
  EXPECT_EQ(hex_of(read("o.bin")), "01 00 02 00 03");
  EXPECT_EQ(read("o.rom"), std::string("\0\1\0\2\0\3", 6) + std::string(16384 - 6, '\0'));
  ASSERT_EQ(zxasm("main.asm -DVARIABLES=49152 -DVALUE=0 -o o.rom"), 0) << said();
  EXPECT_EQ(read("o.rom").size(), 16384);
  ASSERT_EQ(zxasm("main.asm -DVARIABLES=16384 -DVALUE=1 -o o.rom"), 0) << said();
  EXPECT_EQ(read("o.rom").size(), 32768);
  EXPECT_EQ(zxasm("main.asm -DVARIABLES=49152 -DVALUE=1 -o o.rom"), 1);
  EXPECT_EQ(zxasm("main.asm -DVARIABLES=5 -DVALUE=1 -o o.tap"), 1);
  EXPECT_EQ(zxasm("main.asm -DVARIABLES=5 -DVALUE=1 -o o.sna"), 1);
}

TEST_F(Command, SnapshotsStartOnFuse) {
  write("48.asm", " org $8000\n db 0\nstart ld a,$5a\n ld ($9000),a\n jp $8100\n end start");
  write("128.asm",
        " device zxspectrum128\n org $c000,3\n db $3c\n org $8000\nstart ld a,($c000)\n ld ($9000),a\n jp $8100\n"
        " savesna \"128.sna\",start");
  ASSERT_EQ(zxasm("48.asm -o 48.sna"), 0) << said();
  ASSERT_EQ(zxasm("128.asm"), 0) << said();
  const std::string rom = " /usr/share/spectrum-roms/opense.rom ";
  EXPECT_THAT(result_on_fuse("--machine 48 --rom-48" + rom + "48.sna"), HasSubstr("0x5a"));
  std::string roms;
  for (const char* name : {"128-0", "128-1", "pentagon-0", "pentagon-1", "pentagon-2"})
    roms += fmt::format("--rom-{}{}", name, rom);
  EXPECT_THAT(result_on_fuse("--machine 128 " + roms + "128.sna"), HasSubstr("0x3c"));
}

TEST_F(Command, ATapeHoldsALoaderAndTheCode) {
  write("main.asm", " org 24000\n nop\nstart ret\n end start");
  ASSERT_EQ(zxasm("main.asm -o game.tap"), 0) << said();
  ASSERT_EQ(run("listbasic game.tap && tzxlist game.tap"), 0) << said();
  EXPECT_THAT(said(), HasSubstr("10 CLEAR VAL \"23999\": LOAD \"\"CODE : RANDOMIZE USR VAL \"24001\""));
  EXPECT_THAT(said(), HasSubstr("Program: \"game      \" LINE 10"));
  EXPECT_THAT(said(), HasSubstr("CODE  24000, 2"));
  EXPECT_THAT(said(), Not(HasSubstr("FAIL")));

  write("low.asm", " org 23800\n ret");
  EXPECT_EQ(zxasm("low.asm -o low.tap"), 1);
  EXPECT_THAT(said(), HasSubstr("would overwrite the BASIC loader"));
}

TEST_F(Command, ATapeForThe128kLoadsEachPageAndEndsOnTheLastOneMapped) {
  write("main.asm",
        " device zxspectrum128\n org $5c00\n db 1\n org $c000,0\n nop\n org $c000,3\n ret\n savetap \"o.tap\",$c000");
  ASSERT_EQ(zxasm("main.asm"), 0) << said();
  EXPECT_THAT(said(), HasSubstr("the bytes from 0x5c00 up to 0x5e00 are left off the tape"));
  ASSERT_EQ(run("listbasic o.tap"), 0) << said();
  const auto page = [](int value) {
    return fmt::format("POKE VAL \"23388\",VAL \"{0}\": OUT VAL \"32765\",VAL \"{0}\": ", value);
  };
  const std::string load = "LOAD \"\"CODE : ";
  EXPECT_THAT(said(), HasSubstr("CLEAR VAL \"49151\": " + page(19) + load + page(16) + load + page(19) + "RANDOMIZE"));
}

}  // namespace
}  // namespace zxasm
