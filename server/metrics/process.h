#pragma once

#include "server/metrics/sheet.h"

namespace yonder::metrics {

// Memory, CPU and files, under the names that Prometheus's own clients give them.
void write_process(Sheet& sheet);

}  // namespace yonder::metrics
