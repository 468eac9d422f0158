#include "harness/request.hpp"

#include <penta/error.hpp>

#include "tests/harness/scripted_workload.hpp"
#include "tests/support/errors.hpp"

namespace penta {
namespace {

Request request_of(const OptionTexts& texts, bool two_dimensional = false) {
  test::ScriptedWorkload workload;
  workload.described.two_dimensional_blocks = two_dimensional;
  return parse_request(workload, texts);
}

TEST(Request, DefaultsToTunedOnTheFastestBackendThatTheVariantHas) {
  EXPECT_EQ(request_of({}).variant, "tuned");
  EXPECT_EQ(request_of({}).backend, built_backends().back());
  EXPECT_NE(request_of({{"variant", {"Host-Only"}}}).backend, Backend::cuda);
}

TEST(Request, TheReferenceStaysOnTheHost) {
  for (const std::string& backend : names_of(built_backends())) {
    EXPECT_EQ(request_of({{"variant", {"reference"}}, {"backend", {backend}}}).backend,
              built_backends().front());
  }
}

TEST(Request, RefusesVariantsThatCannotRun) {
  PENTA_EXPECT_ERROR(request_of({{"variant", {"fast"}}}), InputError, "reference, tuned");
  PENTA_EXPECT_ERROR(request_of({{"variant", {"absent"}}}), InputError, "install it");
  PENTA_EXPECT_ERROR(request_of({{"variant", {"host-only"}}, {"backend", {"cuda"}}}), InputError,
                     built_backends().back() == Backend::cuda ? "not on cuda" : "not built");
  PENTA_EXPECT_ERROR(request_of({{"variant", {"reference"}}, {"block", {"8"}}}), InputError,
                     "takes no --block");
}

TEST(Request, ReadsBlocksOfOneAndTwoDimensions) {
  const auto block = [](const char* text, bool two_dimensional) {
    return name_of(*request_of({{"block", {text}}}, two_dimensional).block, true);
  };
  EXPECT_EQ(block("1024", false), "1x1024");
  EXPECT_EQ(block("32", true), "32x32");
  EXPECT_EQ(block("8X128", true), "8x128");
  PENTA_EXPECT_ERROR(block("1025", false), InputError, "at most 1024");
  PENTA_EXPECT_ERROR(block("33", true), InputError, "33x33 is too large");
  PENTA_EXPECT_ERROR(block("4294967296x4294967296", true), InputError, "too large");
  PENTA_EXPECT_ERROR(block("4x4", false), InputError, "whole number");
  for (const char* text : {"0", "-4", "4x", "x4", "4x0", "2x2x2", "1.5", "nan"}) {
    PENTA_EXPECT_ERROR(block(text, true), InputError, "must be RxC");
  }
}

TEST(Request, VariantsLimitTheirBlocks) {
  const std::vector<Block> legal = {{1, 256}, {1, 128}};
  EXPECT_EQ(choose_legal_block(request_of({}), legal).cols, 256);
  EXPECT_EQ(choose_legal_block(request_of({{"block", {"8x16"}}}, true), legal).cols, 128);
  const Request asked = request_of({{"block", {"64"}}});
  PENTA_EXPECT_ERROR(choose_legal_block(asked, legal), InputError, "256 or 128, not 64");
  PENTA_EXPECT_ERROR(choose_block(asked, {1, 8}, 32), InputError, "at most 32");
}

}  // namespace
}  // namespace penta
