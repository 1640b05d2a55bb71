// Each of these is defined in the file of its name.
#pragma once

#include "tools/cli/command_line.h"

namespace yonder::cli {

void add_new(CommandLine program);
void add_serve(CommandLine program);
void add_token(CommandLine program);
void add_probe(CommandLine program);
void add_check(CommandLine program);
void add_import(CommandLine program);
void add_path(CommandLine program);
void add_simulate(CommandLine program);
void add_test(CommandLine program);
void add_calibrate(CommandLine program);
void add_tune(CommandLine program);
void add_motion(CommandLine program);
void add_replay(CommandLine program);
void add_bots(CommandLine program);
void add_ctl(CommandLine program);
void add_bench(CommandLine program);
void add_export(CommandLine program);

}  // namespace yonder::cli
