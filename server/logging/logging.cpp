#include "server/logging/logging.h"

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <string>

namespace yonder {
namespace {

// Never destroyed, since gRPC's threads may still log while the process exits.
spdlog::logger& library_logger() {
  static auto* const logger = new spdlog::logger(*spdlog::default_logger());
  return *logger;
}

// What gRPC calls an error is mostly a peer's doing, such as a handshake that failed.
void log_for_grpc(gpr_log_func_args* line) {
  const auto level =
      line->severity == GPR_LOG_SEVERITY_ERROR ? spdlog::level::warn : spdlog::level::info;
  library_logger().log(level, "grpc: {} ({}:{})", line->message, line->file, line->line);
}

void log_for_protobuf(google::protobuf::LogLevel severity, const char* file, int line,
                      const std::string& message) {
  const auto level =
      severity == google::protobuf::LOGLEVEL_FATAL ? spdlog::level::critical : spdlog::level::warn;
  library_logger().log(level, "protobuf: {} ({}:{})", message, file, line);
}

}  // namespace

void start_logging(LogFormat format, spdlog::level::level_enum level) {
  const std::shared_ptr<spdlog::logger> logger = spdlog::stderr_color_mt("yonder");
  logger->set_formatter(make_log_formatter(format));
  logger->set_level(level);
  spdlog::set_default_logger(logger);
  gpr_set_log_function(log_for_grpc);
  google::protobuf::SetLogHandler(log_for_protobuf);
}

}  // namespace yonder
