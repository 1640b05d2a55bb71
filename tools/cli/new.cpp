#include <fmt/core.h>

#include <memory>

#include "formats/import/starter.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {

void add_new(CommandLine program) {
  const auto folder = std::make_shared<std::string>();
  program.subcommand("new", "Make a small world to start from, with a scene that passes")
      .text("world", *folder, "The new world's folder", Need::required)
      .runs([folder] {
        formats::Diagnostics diagnostics;
        if (!formats::write_new_files(*folder, formats::starter_world_for(*folder), diagnostics)) {
          print_diagnostics(stderr, "", diagnostics.errors(), "error");
          throw std::runtime_error("no world was made");
        }
        fmt::print("Made {}. `yonder test` plays its scene, and `yonder serve --dev` runs it.\n",
                   *folder);
        return exit_ok;
      });
}

}  // namespace yonder::cli
