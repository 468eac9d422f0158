#include "workloads/matmul/variants.hpp"

namespace penta::matmul_workload {

VariantTable<Factory>& variant_table() {
  static VariantTable<Factory> table = [] {
    VariantTable<Factory> rungs;
    rungs.add(
        {.name = "one-team",
         .description = "A single team walks over C, one block after another, with a thread for "
                        "each element of the block.",
         .one_team = true},
        one_team);
    rungs.add(
        {.name = "naive",
         .description = "A team for each block of C and a thread for each element, which reads "
                        "its row of A and its column of B from global memory."},
        naive);
    rungs.add(
        {.name = "tiled",
         .description = "As naive, but the team first copies tiles of A and B into scratch, where "
                        "a whole row or column of threads uses each number."},
        tiled);
    rungs.add(
        {.name = "tuned",
         .description = "The library's tile engine, which keeps a tile of C in registers: tensor "
                        "cores fed from scratch on a GPU, SIMD over packed panels on a CPU."},
        tuned);
    return rungs;
  }();
  return table;
}

}  // namespace penta::matmul_workload
