#ifdef PENTA_HAVE_BLAS

#include "baselines/blas.hpp"

#include <gmock/gmock.h>

namespace penta::test {
namespace {

TEST(BlasPeer, WarnsOfKernelsNarrowerThanTheProcessor) {
  using baselines::narrow_kernel_warnings;
  const auto advises = [](const std::string& core) {
    return testing::ElementsAre(testing::EndsWith("OPENBLAS_CORETYPE=" + core));
  };
  EXPECT_THAT(narrow_kernel_warnings("Haswell", true, true), advises("SkylakeX"));
  EXPECT_THAT(narrow_kernel_warnings("ZEN", true, true), advises("SkylakeX"));
  EXPECT_THAT(narrow_kernel_warnings("Prescott", true, true), advises("SkylakeX"));
  EXPECT_THAT(narrow_kernel_warnings("Prescott", true, false), advises("Haswell"));
  EXPECT_THAT(narrow_kernel_warnings("Cooperlake", true, true), testing::IsEmpty());
  EXPECT_THAT(narrow_kernel_warnings("Zen", true, false), testing::IsEmpty());
  EXPECT_THAT(narrow_kernel_warnings("Sandybridge", false, false), testing::IsEmpty());
}

}  // namespace
}  // namespace penta::test

#endif
