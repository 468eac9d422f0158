/// What `penta verify` makes of the built-in variants, of the templates, and of planted faults.

#include "harness/verification.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include <penta/error.hpp>

#include "core/backend.hpp"
#include "core/precision.hpp"
#include "harness/registry.hpp"
#include "tests/support/workloads.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

Variants baseline_variants();
Variants template_kokkos();
Variants template_cuda();

namespace {

using testing::HasSubstr;
using Status = Trial::Status;

std::vector<Trial> verify(const Workload& tried, const std::string& line) {
  std::vector<Trial> all;
  for (const std::string& input : awkward_inputs(tried)) {
    for (Trial& trial : plan_trials(tried, test::options(line), input)) {
      run_trial(tried, trial);
      all.push_back(trial);
    }
  }
  return all;
}

std::vector<Trial> with_status(const std::vector<Trial>& trials, Status status) {
  std::vector<Trial> some;
  std::ranges::copy_if(trials, std::back_inserter(some),
                       [&](const Trial& trial) { return trial.status == status; });
  return some;
}

/// Only a block may be refused, and nothing may fail or be inconclusive.
void expect_sound(const Workload& tried, const std::string& line) {
  const std::vector<Trial> trials = verify(tried, line);
  EXPECT_FALSE(with_status(trials, Status::passed).empty()) << line;
  for (const Trial& trial : trials) {
    if (trial.status == Status::refused && trial.options.contains("block")) continue;
    EXPECT_EQ(trial.status, Status::passed) << command_of(tried, trial) << ": " << trial.message;
  }
}

std::unique_ptr<Workload> matmul_with(const Variants& own) {
  Variants more = baseline_variants();
  more.insert(more.end(), own.begin(), own.end());
  return workload(more);
}

/// What a planted fault makes of the shape that a kernel's loops cover.
using Fault = std::function<Shape(Shape, Block)>;

std::unique_ptr<Workload> matmul_with_fault(const Fault& fault) {
  const auto set_up = [fault](const Request& request, const Problem& problem) {
    const Shape covered = fault(problem, choose_block(request, {16, 16}));
    return with_real(problem.precision, [&]<class T>(T) {
      return make_solver<T>(request, problem, [covered](Product<T> m) {
        for (Index i = 0; i < covered.rows; ++i) {
          for (Index j = 0; j < covered.cols; ++j) {
            T sum = 0;
            for (Index l = 0; l < covered.depth; ++l)
              sum += m.a[i * m.depth + l] * m.b[l * m.cols + j];
            m.c[i * m.cols + j] = sum;
          }
        }
      });
    });
  };
  return matmul_with({{{.name = "faulty", .backends = {built_backends().front()}}, set_up}});
}

/// The first failed trial of a fault that an ordinary run does not show.
Trial first_failure(const Fault& fault) {
  const auto faulty = matmul_with_fault(fault);
  const OptionTexts ordinary = test::options("--variant faulty --size 256");
  EXPECT_TRUE(run_request(*faulty, parse_request(*faulty, ordinary)).check.passed());
  const std::vector<Trial> failed = with_status(
      verify(*faulty, "--variant faulty --precision f64 --block 16x16"), Status::failed);
  if (failed.empty()) return {.message = "nothing failed"};
  // Its options repeat it.
  EXPECT_FALSE(run_request(*faulty, parse_request(*faulty, failed[0].options)).check.passed());
  return failed[0];
}

TEST(Verify, FindsAPartBlockThatIsLeftOut) {
  const Trial trial = first_failure([](Shape shape, Block block) {
    shape.cols =
        std::max<Index>(1, shape.cols / block.cols) * std::min<Index>(block.cols, shape.cols);
    return shape;
  });
  EXPECT_THAT(trial.message, HasSubstr("C[0][16] is nan, expected "));
  EXPECT_THAT(command_of(test::workload("matmul"), trial), HasSubstr("--size 17"));
}

TEST(Verify, FindsAnUnrolledLoopWithoutItsRemainder) {
  const Fault fault = [](Shape shape, Block) {
    return Shape{shape.rows, shape.cols, shape.depth / 4 * 4};
  };
  EXPECT_THAT(first_failure(fault).message, HasSubstr("C[0][0] is 0, expected "));
}

TEST(Verify, FindsAKernelThatTakesItsMatricesForSquare) {
  const Fault fault = [](Shape shape, Block) {
    return Shape{shape.rows, std::min(shape.rows, shape.cols), shape.depth};
  };
  EXPECT_THAT(first_failure(fault).message, HasSubstr("is nan"));
}

TEST(Verify, FindsAFaultOfBlocksThatAreNotSquare) {
  const auto faulty = matmul_with_fault([](Shape shape, Block block) {
    shape.rows = std::min(shape.rows, blocks_to_cover(shape.rows, block.cols) * block.rows);
    return shape;
  });
  const std::vector<Trial> failed =
      with_status(verify(*faulty, "--variant faulty"), Status::failed);
  ASSERT_FALSE(failed.empty());
  EXPECT_TRUE(std::ranges::all_of(
      failed, [](const Trial& trial) { return trial.options.contains("block"); }));
}

TEST(Verify, PassesTheTemplates) {
  expect_sound(*matmul_with(template_kokkos()), "--variant mine");
#ifdef PENTA_HAVE_CUDA_TEMPLATE
  expect_sound(*matmul_with(template_cuda()), "--variant mine-cuda");
#endif
}

TEST(Verify, PassesEveryRung) {
  for (const Registration& entry : catalogue().entries) {
    for (const Variant& variant : entry.workload->variants()) {
      if (variant.role != Role::rung || usable_backends(variant).empty()) continue;
      const std::string backend(name_of(usable_backends(variant).back()));
      expect_sound(*entry.workload, "--variant " + variant.name + " --backend " + backend);
    }
  }
}

TEST(Verify, RefusesAnUnknownVariantBeforeAnyTrial) {
  EXPECT_THROW(plan_trials(test::workload("matmul"), test::options("--variant none"), "--size 1"),
               InputError);
}

}  // namespace
}  // namespace penta::matmul_workload
