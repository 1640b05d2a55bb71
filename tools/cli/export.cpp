#include <fmt/core.h>

#include "formats/graphs/nodes_model.h"
#include "sim/brain/vocabulary.h"
#include "tools/cli/commands.h"

namespace yonder::cli {

void add_export(CommandLine program) {
  program.subcommand("export", "Print a file that another program reads")
      .subcommand("nodes", "The leaves, as a TreeNodesModel for Groot2")
      .runs([] {
        fmt::print("{}", formats::write_nodes_model(brain::make_vocabulary()));
        return exit_ok;
      });
}

}  // namespace yonder::cli
