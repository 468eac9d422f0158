// Question 2 of gpr-one-team: how one team shares the work, and what each design choice gains.

#include <fmt/format.h>

#include <functional>
#include <iterator>

#include "workloads/gpr/exercise.hpp"

namespace penta::gpr {

using namespace report;

namespace {

/// The variants of one problem, from the plainest up. The forced kernels of one-team are steps on
/// the way to its default.
struct Designs {
  explicit Designs(const Runs& runs)
      : basic(runs.variant("one-team-basic").fastest("factor")),
        blocked(runs.variant("one-team-blocked").fastest("factor")),
        fma_tiles(forced(runs, "inner-kernel", "portable")),
        small_tiles(forced(runs, "tile", "small")),
        best(runs.variant("one-team").default_tuning().first()) {}

  static Run forced(const Runs& runs, const std::string& option, const std::string& value) {
    return runs.variant("one-team")
        .where([&](Run run) {
          return run->tuning == Settings{{option, value}};
        })
        .first();
  }

  [[nodiscard]] Runs all() const {
    return Runs({basic, blocked, fma_tiles, small_tiles, best}).where([](Run run) {
      return run != nullptr;
    });
  }

  Run basic;
  Run blocked;
  Run fma_tiles;
  Run small_tiles;
  Run best;
};

Table designs_table(const Runs& designs) {
  const auto gain = [&](const char* heading, const char* phase) {
    RunColumn column(heading, Format::ratio, nullptr);
    column.cell = [&designs, phase](Run run) -> Cell {
      const auto place = std::ranges::find(designs, run);
      const Value ratio =
          place == designs.begin() ? Value() : speedup(run, *std::prev(place), phase);
      return ties(ratio, 1) ? Cell("a tie") : Cell(ratio);
    };
    return column;
  };
  return run_table(
      "gpr-designs",
      fmt::format("The designs for {} on {}. Each gain is the speedup over the row above.",
                  size_of(designs.first()), place_of(designs.first())),
      designs,
      {{"Variant", variant_name},
       {"Inner kernel and tile", [](Run run) { return run->kernel; }},
       {"Threads", Format::count, [](Run run) { return on_gpu(run) ? run->block_threads : 1; }},
       {"Factor", Format::seconds, seconds_in("factor")},
       gain("Factor, gain", "factor"),
       {"Solve", Format::seconds, seconds_in("solve")},
       gain("Solve, gain", "solve")});
}

void describe_plain_designs(Section& section, const Designs& designs, double n) {
  section.heading(2, "A thread for each row");
  if (designs.basic != nullptr) {
    section.say(
        "`one-team-basic` is the textbook left-looking Cholesky. The entries of a column do not "
        "depend on each other, so each thread takes a row, and computes its entry as a dot "
        "product. The team meets at two barriers for each column, one for the pivot and one for "
        "the finished column, which makes {} for n = {}. On a GPU the matrix is column-major, so "
        "that the threads of a warp read neighbouring words, and their loads coalesce. Each "
        "multiply-add still waits for two loads from global memory.",
        {as_count(2 * n), as_count(n)});
  }
  section.heading(2, "Blocking in scratch");
  section.say(
      "`one-team-blocked` is right-looking. It factors a panel of 16 columns, and subtracts it "
      "from the trailing matrix in tiles of 64 x 64. The two operands of a tile lie in scratch, "
      "transposed so that a warp's reads have no bank conflict, and each thread updates a strip of "
      "8 entries in registers. An entry now moves once for 16 multiply-adds, at the price of two "
      "barriers for each tile. In the factorisation, {}.",
      {comparison(code("one-team-blocked"), speedup(designs.blocked, designs.basic, "factor"),
                  code("one-team-basic"))});
}

void describe_register_tiles(Section& section, const Designs& designs) {
  Run best = designs.best;
  if (best == nullptr) return;
  section.heading(2,
                  on_gpu(best) ? "Register tiles, and tensor cores" : "Register tiles, and SIMD");
  if (!on_gpu(best)) {
    section.say(
        "`one-team` packs its operands into panels that fit the caches, and keeps a tile of the "
        "result in vector registers ({}), so that each load serves many multiply-adds. In the "
        "factorisation, {}.",
        {best->kernel, comparison(code("one-team"), speedup(best, designs.blocked, "factor"),
                                  code("one-team-blocked"))});
    return;
  }
  section.say(
      "`one-team` keeps a whole tile of the row-major matrix in the registers of its {} threads "
      "until the tile is finished, so each entry is read and written once. The finished tiles to "
      "its left stream through scratch in slices, which are loaded ahead of their use, with one "
      "barrier for each slice. A diagonal tile is factored in scratch, eight columns at a time, "
      "with no barrier between those eight pivots.",
      {as_count(best->block_threads)});
  section.end_paragraph();
  section.say("On the ordinary FMA units, {}.",
              {comparison("this design", speedup(designs.fma_tiles, designs.blocked, "factor"),
                          code("one-team-blocked"))});
  if (designs.small_tiles == nullptr || designs.fma_tiles == nullptr ||
      designs.small_tiles->kernel == designs.fma_tiles->kernel) {
    return;
  }
  section.say(
      "With tiles of the same size, {}. Tensor cores have a higher peak and need fewer loads, and "
      "that kernel gets its slices by asynchronous copies.",
      {comparison("the kernel for tensor cores",
                  speedup(designs.small_tiles, designs.fma_tiles, "factor"),
                  "the one for FMA units")});
  section.say(
      "Larger tiles and more threads multiply the speed by another {}. So of the {} from the first "
      "row to the last, blocking in scratch and registers gives {}, and tensor cores give {}.",
      {as_ratio(speedup(best, designs.small_tiles, "factor")),
       as_ratio(speedup(best, designs.basic, "factor")),
       as_ratio(speedup(designs.fma_tiles, designs.basic, "factor") *
                speedup(best, designs.small_tiles, "factor")),
       as_ratio(speedup(designs.small_tiles, designs.fma_tiles, "factor"))});
}

void describe_solves(Section& section, const Designs& designs, double n) {
  section.heading(2, "The triangular solves");
  section.say(
      "A solve uses each entry of the factor once, so tiles bring it no reuse, and {}.",
      {comparison(code("one-team-blocked"), speedup(designs.blocked, designs.basic, "solve"),
                  code("one-team-basic"))});
  if (designs.best == nullptr || !on_gpu(designs.best)) {
    section.say(
        "`one-team` reads the factor in the order that it is stored, with SIMD. In the solves, {}.",
        {comparison(code("one-team"), speedup(designs.best, designs.basic, "solve"),
                    code("one-team-basic"))});
    return;
  }
  section.say(
      "What costs time is the chain of dependent steps. In `one-team-basic`, each of the {} "
      "unknowns of the two solves waits for a load from global memory and for a barrier, {} in "
      "all. `one-team` takes 64 rows at a time. It multiplies them by the unknowns found so far, "
      "which is a matrix-vector product with no dependency in it, and loads two blocks of 64 x 64 "
      "ahead. One warp then solves the diagonal block from scratch, and passes the unknowns by "
      "warp shuffles, with no barrier. No load from global memory is left in the chain. So {}.",
      {as_count(2 * n), as_time(seconds(designs.basic, "solve") / (2 * n)),
       comparison(code("one-team"), speedup(designs.best, designs.basic, "solve"),
                  code("one-team-basic"))});
}

}  // namespace

void answer_strategy(Section& section, const Runs& teams) {
  const Designs designs(teams.where(is_cholesky).most_varied(problem_of, variant_of));
  const Runs all = designs.all();
  if (all.empty()) return;
  Run top = all.last();
  const double n = top->size * top->size;
  if (designs.best != nullptr) {
    section.answer(
        "Question 2. A single team factors the matrix by tiles that it holds in registers ({}). At "
        "m = {}, {}. Its solves have {} the speed of the textbook's.",
        {top->kernel, as_count(top->size),
         comparison("this factorisation", speedup(top, designs.basic, "factor"), "the textbook's"),
         as_ratio(speedup(top, designs.basic, "solve"))});
  }

  section.heading("2. The strategy, and the design choices");
  section.say(
      "Every kernel launches a single team, which the GPU runs on one multiprocessor. Each step of "
      "a factorisation needs the one before, and only the threads of one team can wait for each "
      "other at a barrier. So the whole factorisation is one launch, with barriers between its "
      "steps. In the assembly the threads share the entries of K′, and the prediction is a "
      "reduction. The variants below change the factorisation and the solves one step at a time.");
  section.add(designs_table(all));
  describe_plain_designs(section, designs, n);
  describe_register_tiles(section, designs);
  describe_solves(section, designs, n);

  section.heading(2, "Cholesky in place of LU");
  Run lu = teams.like(top, both(variant_of, size_of)).where(std::not_fn(is_cholesky)).first();
  section.say(
      "K′ is symmetric and positive definite, so neither method needs pivoting. Cholesky assembles "
      "and factors one triangle, with half the flops. LU takes {}, and {}.",
      {as_time(seconds(lu, "factor")), comparison("Cholesky", speedup(top, lu, "factor"), "LU")});
}

}  // namespace penta::gpr
