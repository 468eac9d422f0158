// The answers of gpr-one-team, and the first of them: the program and its prediction.

#include "workloads/gpr/exercise.hpp"

#include "workloads/gpr/report.hpp"

namespace penta::gpr {

using namespace report;

namespace {

Table grids_table(const Runs& runs) {
  return run_table(
      "gpr-prediction",
      "The prediction for each grid. The last column is how far any other variant, team size or "
      "back end is from it.",
      runs.sorted(size_value).fastest_by(problem_of, "total"),
      {{"Grid edge m", Format::count, size_value},
       {"Points n", Format::count, [](Run run) { return run->size * run->size; }},
       {"Mesh width h", Format::number, [](Run run) { return 1 / (run->size + 1); }},
       {"Predicted f", Format::precise, [](Run run) { return result_of(run, "mean"); }},
       {"Largest difference", Format::number,
        [&](Run run) { return largest_difference(runs.like(run, problem_of), run, "mean"); }}});
}

void answer_program(Section& section, Run main) {
  section.answer(
      "Question 1. On the grid of edge m = {}, {} predicts f = {} at {}, and takes {} "
      "in all.",
      {as_count(main->size), main->hardware.scope, as_precise(result_of(main, "mean")),
       "(" + setting_of(main, "at", "0.5, 0.5") + ")", as_time(seconds(main, "total"))});

  section.heading("1. The program, and how to compile and run it");
  section.say(
      "The n = m² grid points are (ih, jh), for i, j = 1, …, m and the mesh width h = 1/(m + 1). "
      "The value observed at (x, y) is 1 − (x − 0.5)² − (y − 0.5)² + d, where d is uniform in ±{}. "
      "The prediction at a point r* is kᵀ(tI + K)⁻¹f. Here f holds the observed values, K(r, s) = "
      "exp(−‖r − s‖²), k(r) = exp(−‖r − r*‖²), and the noise parameter is t = {}.",
      {as_precise(param_of(main, "jitter")), as_precise(param_of(main, "noise"))});
  if (!main->settings.empty()) section.say("These runs change that with {}.", {settings_of(main)});
  section.end_paragraph();
  section.say(
      on_gpu(main)
          ? "The host makes the points and f, and copies them to the GPU (`upload`). All further "
            "steps run on one multiprocessor, in the project's own kernels."
          : "No GPU was measured. On a CPU a team is one thread, so one core stands in for the "
            "multiprocessor, and runs the project's own kernels.");
  section.say(
      "They compute K′ = tI + K (`assemble`), factor it as L Lᵀ by Cholesky or, with `--method "
      "lu`, as L U (`factor`), find z from K′z = f by two triangular solves (`solve`), and form "
      "kᵀz (`predict`). `--at X,Y` chooses r*; by default it is (0.5, 0.5), where the function "
      "without noise is 1. In this output of the main case, the prediction is the mean:");
  section.show_transcript(main);
  section.add(grids_table(section.runs().like(main, settings_of)));
  section.add_instructions();
}

}  // namespace

void answer_one_team(Section& section) {
  const Runs teams =
      section.runs().where([](Run run) { return run->variant.one_team; }).main_place();
  Run main = teams.where(is_cholesky).default_tuning().largest().fastest("factor");
  if (main == nullptr) return;
  answer_program(section, main);
  answer_strategy(section, teams);
  answer_rates(section, teams);
}

}  // namespace penta::gpr
