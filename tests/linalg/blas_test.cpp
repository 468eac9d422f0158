#ifdef PENTA_HAVE_BLAS

#include "baselines/blas.hpp"

#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "baselines/blas_loop.hpp"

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

TEST(BlasPeer, ALoopOfCallsIsParallelAndEachCallIsNot) {
  const int threads = baselines::host_threads();
  const int before = PENTA_BLAS(openblas_get_num_threads)();
  std::vector<int> of_each_call(threads);
  std::vector<std::thread::id> callers(threads);
  baselines::parallel_blas_calls(threads, threads, [&](std::int64_t i) {
    of_each_call[i] = PENTA_BLAS(openblas_get_num_threads)();
    callers[i] = std::this_thread::get_id();
  });
  EXPECT_THAT(of_each_call, testing::Each(1));
  EXPECT_EQ(std::set(callers.begin(), callers.end()).size(), threads);
  EXPECT_EQ(PENTA_BLAS(openblas_get_num_threads)(), before);
}

}  // namespace
}  // namespace penta::test

#endif
