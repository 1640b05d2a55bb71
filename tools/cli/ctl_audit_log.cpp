// `yonder ctl audit-log`.
#include <chrono>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

struct AuditLogFlags {
  std::string who;
  std::string rpc;
  std::string status;
  std::string containing;
  std::string last;
  Paging paging;
};

std::int64_t unix_ms_now() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count();
}

Report audit_log(const Options& options, const AuditLogFlags& flags) {
  v1::ListAuditLogRequest request;
  request.set_who(plain("--who", flags.who));
  request.set_rpc(plain("--rpc", flags.rpc));
  request.set_status(plain("--status", flags.status));
  request.set_containing(plain("--containing", flags.containing));
  if (!flags.last.empty())
    request.set_since_unix_ms(unix_ms_now() - read_span_ms("--last", flags.last));
  flags.paging.fill(request);
  const v1::ListAuditLogResponse response =
      call(options, &v1::AdminService::Stub::ListAuditLog, request);
  Table table{{"NUMBER", "WHEN", "WHO", "RPC", "STATUS", "REQUEST", "OUTCOME"}};
  for (const v1::AuditLogEntry& entry : response.entries()) {
    table.push_back({std::to_string(entry.number()), utc_text(entry.unix_ms()), entry.who(),
                     entry.rpc(), or_dash(entry.status()), entry.request(),
                     or_dash(entry.later().empty() ? entry.outcome() : entry.later())});
  }
  return {json_of(response), {table, next_page_line(response.next_page_token())}};
}

}  // namespace

void add_audit_log_commands(Commands& commands) {
  Family<AuditLogFlags> family(commands);
  AuditLogFlags& flags = family.flags();
  add_paging_flags(
      family.add("audit-log", "List what operators have done, newest first", audit_log),
      flags.paging)
      .text("--who", flags.who, "Only with a token of this subject")
      .text("--rpc", flags.rpc, "Only this call, as Kill")
      .text("--status", flags.status, "Only those that ended so, as OK or NOT_FOUND")
      .text("--containing", flags.containing, "Only requests with this text, such as an id")
      .text("--last", flags.last, "Only so far back, as 2h");
}

}  // namespace yonder::cli::ctl
