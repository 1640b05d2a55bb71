#include <fmt/core.h>

#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"
#include "tools/motion/study.h"
#include "tools/tuning/plots.h"

namespace yonder::cli {
namespace {

struct MotionFlags {
  std::string world;
  std::string plot;
  bool json = false;
};

int study_motion(const MotionFlags& flags) {
  const motion::Study study = motion::study(*open_world(flags.world));
  if (!flags.plot.empty()) tuning::save_page(flags.plot, motion::page_of(study));
  fmt::print("{}", flags.json ? motion::json_of(study) + "\n" : motion::text_of(study));
  return study.failed_patrols() == 0 ? exit_ok : exit_failed;
}

}  // namespace

void add_motion(CommandLine program) {
  const auto flags = std::make_shared<MotionFlags>();
  program
      .subcommand("motion", "Measure how each kind stops, turns, keeps to its routes and strikes")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .text("--plot", flags->plot, "Also write charts to this HTML file")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return study_motion(*flags); });
}

}  // namespace yonder::cli
