// Each of these is defined in the file of its name.
#pragma once

#include "tools/cli/command_line.h"

namespace yonder::cli {

[[gnu::weak]] void add_serve(CommandLine program);
[[gnu::weak]] void add_check(CommandLine program);
[[gnu::weak]] void add_import(CommandLine program);
[[gnu::weak]] void add_path(CommandLine program);
[[gnu::weak]] void add_simulate(CommandLine program);
[[gnu::weak]] void add_bots(CommandLine program);
[[gnu::weak]] void add_ctl(CommandLine program);
[[gnu::weak]] void add_bench(CommandLine program);
[[gnu::weak]] void add_export(CommandLine program);

}  // namespace yonder::cli
