#include "server/metrics/process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <system_error>

namespace yonder::metrics {

// What /proc does not tell is left out, as when no file can be opened.
void write_process(Sheet& sheet) {
  sheet.counter("process_cpu_seconds_total", "CPU time of all threads.")
      .add(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);

  sheet.gauge("process_resident_memory_bytes", "Memory in use.");
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages)
    sheet.add(resident_pages * sysconf(_SC_PAGESIZE));

  sheet.gauge("process_open_fds", "Open files and sockets.");
  std::error_code error;
  const std::filesystem::directory_iterator files("/proc/self/fd", error);
  if (!error) sheet.add(std::distance(begin(files), end(files)));

  sheet.gauge("process_max_fds", "The limit on open files and sockets.");
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) sheet.add(limit.rlim_cur);
}

}  // namespace yonder::metrics
