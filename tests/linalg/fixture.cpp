#include "tests/linalg/fixture.hpp"

#include <algorithm>
#include <limits>

#include <penta/error.hpp>

namespace penta::test {
namespace {

bool processor_has([[maybe_unused]] InnerKernel kernel) {
#ifdef __x86_64__
  return kernel == InnerKernel::avx2 ? __builtin_cpu_supports("avx2")
                                     : __builtin_cpu_supports("avx512vl");
#else
  return false;
#endif
}

}  // namespace

std::string describe(const Setting& setting) {
  constexpr std::array kernels{"best", "portable", "avx2", "avx512"};
  const Tuning& tuning = setting.tuning;
  return std::string(name_of(setting.layout)) + " layout, " +
         kernels.at(static_cast<std::size_t>(tuning.inner_kernel)) + " kernel" +
         (tuning.tile == Tile::small ? ", small tile" : "") + (tuning.one_team ? ", one team" : "");
}

std::vector<Backend> gpu_backends() {
  std::vector<Backend> built = built_backends();
  std::erase_if(built, [](Backend backend) { return backend != Backend::cuda; });
  return built;
}

std::string name_of_case(const testing::TestParamInfo<Linalg::ParamType>& test) {
  return std::string(name_of(std::get<0>(test.param))) + "_" +
         std::string(name_of(std::get<1>(test.param)));
}

double Linalg::epsilon() {
  return precision() == Precision::f32 ? std::numeric_limits<float>::epsilon()
                                       : std::numeric_limits<double>::epsilon();
}

double Linalg::limit_from(double reference) { return 10 * std::max(reference, epsilon() / 4); }

std::vector<Tuning> Linalg::tunings() const {
  std::vector<Tuning> all{{}, {.inner_kernel = InnerKernel::portable}};
  if (backend() == Backend::cuda) {
    all.push_back({.tile = Tile::small});
    all.push_back({.inner_kernel = InnerKernel::portable, .tile = Tile::small});
    for (std::size_t i = 0, count = all.size(); i < count; ++i) {
      all.push_back({all[i].inner_kernel, all[i].tile, true});
    }
    return all;
  }
  all.push_back({.tile = Tile::small, .one_team = true});
  // Where the processor has AVX-512, that is the default.
  if (processor_has(InnerKernel::avx512)) all.push_back({.inner_kernel = InnerKernel::avx2});
  return all;
}

std::vector<Setting> Linalg::settings(Index turn) const {
  std::vector<Setting> all;
  all.reserve(all_layouts.size());
  for (const Layout layout : all_layouts) all.push_back({layout, {}});
  const std::vector<Tuning> others = tunings();
  for (std::size_t i = 1; i < others.size(); ++i) {
    all.push_back({Layout::padded_right, others[i]});
    all.push_back({all_layouts.at(1 + (turn + i) % (all_layouts.size() - 1)), others[i]});
  }
  return all;
}

Setting Linalg::next_setting() {
  const std::vector<Setting> all = settings(static_cast<Index>(settings_used_));
  return all[settings_used_++ % all.size()];
}

TEST_P(Linalg, OneTeamIsOneTeam) {
  EXPECT_EQ(run().matmul_shape(4096, {.one_team = true}).teams, 1);
  EXPECT_EQ(run().factor_shape(4096, {.one_team = true}).teams, 1);
  if (processor_count(backend()) > 1) {
    EXPECT_GT(run().matmul_shape(4096, {}).teams, 1);
    EXPECT_GT(run().factor_shape(4096, {}).teams, 1);
  }
}

TEST_P(Linalg, AForcedKernelIsUsedOrRefused) {
  const auto name = [&](InnerKernel kernel) { return run().matmul_shape(512, {kernel}).kernel; };
  EXPECT_NE(name(InnerKernel::portable).find("portable"), std::string::npos);
  for (const InnerKernel kernel : {InnerKernel::avx2, InnerKernel::avx512}) {
    if (backend() != Backend::cuda && processor_has(kernel)) {
      EXPECT_TRUE(name(kernel).starts_with(kernel == InnerKernel::avx2 ? "AVX2" : "AVX-512"));
    } else {
      EXPECT_THROW(name(kernel), InputError);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, Linalg,
                         testing::Combine(testing::ValuesIn(built_backends()),
                                          testing::Values(Precision::f32, Precision::f64)),
                         name_of_case);

}  // namespace penta::test
