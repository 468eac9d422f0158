/// The generic workload and case, on the example of docs/architecture.md.

#include <gmock/gmock.h>

#include <numbers>

#include <penta/error.hpp>

#include "harness/outcome.hpp"
#include "harness/verification.hpp"
#include "tests/support/errors.hpp"
#include "workloads/pi/problem.hpp"

namespace penta::pi {

Variants baseline_variants();

namespace {

Outcome run(const Variants& more, const OptionTexts& texts) {
  const std::unique_ptr<Workload> pi = workload(more);
  return run_request(*pi, parse_request(*pi, texts));
}

Solver gives_three(const Request& /*request*/, const Problem& /*problem*/) {
  return {.run = [](Stopwatch& /*stopwatch*/) { return 3.0; },
          .library = "Guess 1.0",
          .warnings = {"a guess"}};
}

TEST(Definition, TheExampleRunsOnEveryBackend) {
  for (const std::string& backend : names_of(built_backends())) {
    const Outcome outcome =
        run(baseline_variants(), {{"backend", {backend}}, {"verify", {"full"}}});
    EXPECT_EQ(outcome.check.status(), "passed");
    EXPECT_NEAR(outcome.result.at("area").get<double>(), std::numbers::pi, 1e-9);
    EXPECT_EQ(outcome.work.at("kernel").flops, 7e6);
  }
}

TEST(Definition, WithoutAwkwardInputsTheExampleIsVerifiedAtOddSizes) {
  EXPECT_THAT(awkward_inputs(*workload({})),
              testing::IsSupersetOf({testing::EndsWith(" 1"), testing::EndsWith(" 4099")}));
}

TEST(Definition, VariantsFromOutsideAreListedByRole) {
  const std::unique_ptr<Workload> pi =
      workload({{{.name = "absent", .role = Role::peer, .missing = "install it"}, nullptr},
                {{.name = "built", .role = Role::peer, .missing = "install it"}, gives_three},
                {{.name = "mine"}, gives_three},
                baseline_variants().front()});
  std::vector<std::string> listed;
  for (const Variant& variant : pi->variants())
    listed.push_back(variant.name + ":" + variant.missing);
  EXPECT_THAT(listed,
              testing::ElementsAre("reference:", "tuned:", "mine:", "absent:install it", "built:"));
  PENTA_EXPECT_ERROR(workload({{{.name = "tuned"}, gives_three}}), InputError,
                     "two variants named tuned");
}

TEST(Definition, AVariantFromOutsideIsCheckedAndDescribed) {
  const Outcome outcome = run({{{.name = "mine"}, gives_three}}, {{"variant", {"mine"}}});
  EXPECT_THAT(outcome.check.text(), testing::EndsWith("area is 3, expected 3.141592653589793"));
  EXPECT_EQ(outcome.params.at("library"), "Guess 1.0");
  EXPECT_THAT(outcome.remarks.warnings, testing::ElementsAre("a guess"));
}

TEST(Definition, OnlyAFullCheckRunsTheReferenceThatWasPassedIn) {
  const Variants wrong_reference = {{{.name = "any", .role = Role::reference}, gives_three}};
  EXPECT_TRUE(run(wrong_reference, {}).check.passed());
  EXPECT_THAT(run(wrong_reference, {{"verify", {"full"}}}).check.text(),
              testing::EndsWith("expected 3"));
  PENTA_EXPECT_ERROR(run({}, {{"verify", {"full"}}}), InputError, "needs a reference");
}

}  // namespace
}  // namespace penta::pi
