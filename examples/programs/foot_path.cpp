// Builds a Jansen leg from its recipe, and measures the path of its foot: foot-path RECIPE CRANK
#include <cstdio>
#include <daekit/live/languages.hpp>
#include <daekit/pipeline/load.hpp>
#include <daekit/posing/posing.hpp>
#include <iostream>
#include <numbers>

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  if (count != 3) return 2;
  const auto leg = daekit::load_file(arguments[1], {.recipe = {.with = {{"crank", arguments[2]}}}},
                                     daekit::with_scripts());
  for (const daekit::Diagnostic& found : leg.diagnostics()) std::cerr << found << '\n';
  if (!leg) return 1;
  const auto turn =
      daekit::sweep_linkage(*leg, {daekit::NamedRange{"drive", 0, 2 * std::numbers::pi, 360}, {"foot:F"}});
  if (!turn) return 1;
  Eigen::AlignedBox3d box;
  for (const daekit::SweepSample& sample : turn->samples) box.extend(sample.tracks[0].translation());
  std::printf("%.1f mm long, %.1f mm high\n", box.sizes().x(), box.sizes().y());
}
