#pragma once

#include <sys/resource.h>

#include <algorithm>

namespace yonder::cli {

// Each client has a socket, and the usual soft limit is 1,024. This raises it to `wanted`, as far
// as the hard limit allows.
inline void allow_open_files(rlim_t wanted = RLIM_INFINITY) {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = std::clamp(wanted, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace yonder::cli
