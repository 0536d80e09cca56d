#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "sim/media/files.hpp"
#include "sim/model/errors.hpp"
#include "tests/mutation/tool/campaign.hpp"

namespace zx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> site_texts(const std::string& source) {
  std::vector<std::string> texts;
  for (const Site& site : find_sites(source)) texts.push_back(source.substr(site.begin, site.end - site.begin));
  return texts;
}

TEST(Sites, AreOperandsAndRegisterWrites) {
  EXPECT_THAT(site_texts("if (a_i && s.b[3:0] <= 4'd2) x_q[1] <= f(c) + 8'(pkg::D);"),
              ElementsAre("a_i", "s.b[3:0]", "4'd2", "x_q[1] <= f(c) + 8'(pkg::D);", "c", "pkg::D"));
  EXPECT_THAT(site_texts("L: {a, b} <= {8{c}};"), ElementsAre("{a, b} <= {8{c}};", "c"));
  EXPECT_THAT(site_texts("x = A | p::B | c || D;"), ElementsAre("A | p::B", "c", "D"));
}

TEST(Sites, LeaveOutWhatMustStayConstantOrAssignable) {
  EXPECT_THAT(site_texts("localparam int N = M; // x = y;\n m u (.clk_i(clk), .a_i(a), .b_o(b)); p::t(c_q, result);"),
              ElementsAre("a", "c_q"));
}

const std::vector<RtlFile> kTinyRtl{{"tiny.sv", "assign x = a;\nassign y = b;\nassign z = c;\n"}};

TEST(Mutants, KeepTheirDrawWhenOtherLinesChange) {
  const std::vector<RtlFile> edited{{"tiny.sv", "// new\n\nassign x  = a;\nassign y = b;\nassign z = c;\n"}};
  const std::vector<Mutant> before = draw_mutants(kTinyRtl, 7, 2), after = draw_mutants(edited, 7, 2);
  ASSERT_EQ(after.size(), 2);
  for (std::size_t n = 0; n < after.size(); ++n) {
    EXPECT_EQ(before[n].description(before[n].bit_draw), after[n].description(after[n].bit_draw));
  }
  EXPECT_NE(before[0].bit_draw, draw_mutants(kTinyRtl, 8, 2)[0].bit_draw);
}

TEST(Mutants, ArePlantedOnTheirOwnLines) {
  const std::string planted = plant(kTinyRtl[0], draw_mutants(kTinyRtl, 1, 3));
  EXPECT_EQ(std::ranges::count(planted, '\n'), 3);
  EXPECT_THAT(planted, HasSubstr("kActiveFault == 3"));
}

// The simulator is a script that fails for the faults given.
class MutationCampaign : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void run(const std::string& failing_faults, std::size_t count = 3) {
    write_file(campaign_.simulator,
               "#!/bin/sh\necho faulty bit 5 >&2\ncase $ZX_FAULT in " + failing_faults + ") exit 1;; esac\n");
    std::filesystem::permissions(campaign_.simulator, std::filesystem::perms::owner_all);
    std::vector<const Mutant*> chosen;
    for (std::size_t n = 0; n < count; ++n) chosen.push_back(&campaign_.mutants[n]);
    run_mutants(campaign_, chosen, 1, out_);
  }

  std::string folder_ = testing::TempDir() + "mutants-" + std::to_string(getpid());
  Campaign campaign_{draw_mutants(kTinyRtl, 1, 3), folder_ + "/simulator", {"a.toml", "b.toml"}, folder_ + "/results"};
  std::ostringstream out_;
};

TEST_F(MutationCampaign, FailsOnASurvivorUntilItIsExcused) {
  run("1|2");
  EXPECT_FALSE(report_mutants(campaign_, {}, out_));
  EXPECT_THAT(out_.str(), HasSubstr("2 caught, 1 survived"));
  const Mutant& survivor = campaign_.mutants[2];
  const std::string excuse = "rtl/tiny.sv: " + survivor.description(5) + " in: " + survivor.source_line();
  EXPECT_FALSE(report_mutants(campaign_, Excuses(excuse + "\n"), out_)) << "an excuse needs a reason";
  EXPECT_TRUE(report_mutants(campaign_, Excuses(excuse + "\r\n  Nothing reads it.\r\n"), out_));
}

TEST_F(MutationCampaign, APatternExcusesAClassButNoneThatWasCaught) {
  run("1|2");
  const std::string operand = campaign_.mutants[2].source_line().substr(11, 1);
  EXPECT_TRUE(report_mutants(campaign_, Excuses("~ bit [4-6] of " + operand + "\n  Nothing reads it.\n"), out_));
  EXPECT_FALSE(report_mutants(campaign_, Excuses("~ bit [4-6] of [abc]\n  Nothing reads them.\n"), out_));
  EXPECT_THAT(out_.str(), HasSubstr("WRONG REASON"));
}

TEST_F(MutationCampaign, FailsWhileAResultIsMissingAndResumes) {
  run("1|2", 2);
  EXPECT_FALSE(report_mutants(campaign_, {}, out_));
  EXPECT_THAT(out_.str(), HasSubstr("1 without a result"));
  run("3");
  EXPECT_TRUE(report_mutants(campaign_, {}, out_));
}

TEST_F(MutationCampaign, RefusesARegressionThatFailsWithoutAFault) { EXPECT_THROW(run("*"), InputError); }

}  // namespace
}  // namespace zx
