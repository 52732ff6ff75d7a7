// Times the tower of examples/recipes against its targets: bench-recipes TOWER.entityrecipe. Exits 1 on a
// miss.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <daekit/linkage/solve.hpp>
#include <daekit/live/languages.hpp>
#include <daekit/pipeline/load.hpp>
#include <stdexcept>

namespace {

/// Prints the median and the worst of the wall times. The median must be under the target.
bool report(const char* task, int runs, double target_ms, const std::function<void(int)>& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work(run);
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];
  std::printf("| %s | %.2f | %.2f | %g | %s |\n", task, median, times.back(), target_ms,
              median < target_ms ? "met" : "MISSED");
  return median < target_ms;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw std::runtime_error("name the tower's recipe");
  std::puts("| Task | Median ms | Worst ms | Target | |\n|---|--:|--:|--:|---|");
  daekit::Linkage tower;
  const bool builds = report("Build 270 joints and 90 loops", 9, 1000, [&](int) {
    auto built =
        daekit::load_file(arguments[1], {.recipe = {.with = {{"stages", "90"}}}}, daekit::with_scripts());
    if (!built || built->joints().size() != 270 || built->closures().size() != 90)
      throw std::runtime_error("the tower has the wrong size");
    tower = std::move(*built);
  });
  daekit::Solver solver(tower);
  const daekit::DofId slider{tower.find_joint("slider")};
  // The slider goes to and fro between 80 and 50 mm, so the top moves by 50 to 120 mm each time.
  const bool solves = report("Solve again after a move of 1 mm", 300, 5, [&](int run) {
    if (!solver.solve({.set = {{slider, 50.0 + std::abs((run + 1) % 60 - 30)}}}).converged)
      throw std::runtime_error("the tower is open");
  });
  return builds && solves ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "recipes: %s\n", error.what());
  return 2;
}
