// Reading the audit log.

#include <google/protobuf/descriptor.h>

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
#include "server/admin/failure.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

std::string what_came_of(Archive& archive, const AuditEntry& entry) {
  const std::vector<RecordId> awaited = acts_awaited_in(entry.outcome);
  if (awaited.empty()) return {};
  const std::vector<Act> acts = archive.find_acts(awaited);
  if (acts.size() < awaited.size()) return "waiting";
  const auto refused = std::ranges::find(acts, false, &Act::done);
  if (refused != acts.end()) return "refused: " + refused->refusal;
  return "done on " + to_string(std::ranges::max(acts, {}, &Act::at).at);
}

// A filter that can match nothing would read as if nobody had done it.
void check_filters(const v1::ListAuditLogRequest& request) {
  if (!request.status().empty()) check_name("status", request.status(), status_names());
  if (request.rpc().empty()) return;
  const auto* types = google::protobuf::DescriptorPool::generated_pool();
  if (!types->FindMessageTypeByName("yonder.v1." + request.rpc() + "Request"))
    throw invalid("there is no such RPC; give its name as the protos do, such as Kill");
}

}  // namespace

v1::ListAuditLogResponse list_audit_log(const Office& office,
                                        const v1::ListAuditLogRequest& request) {
  check_filters(request);
  const AuditPage page =
      office.database.audit_log->read({.who = text_if_given("subject", request.who()),
                                       .rpc = text_if_given("rpc", request.rpc()),
                                       .status = text_if_given("status", request.status()),
                                       .containing = text_if_given("text", request.containing()),
                                       .since_unix_ms = request.since_unix_ms(),
                                       .before = read_page_token(request.page_token()),
                                       .limit = read_page_size(request.page_size())});
  v1::ListAuditLogResponse response;
  for (const AuditEntry& entry : page.entries) {
    v1::AuditLogEntry& out = *response.add_entries();
    out.set_number(entry.number);
    out.set_unix_ms(entry.unix_ms);
    out.set_who(entry.call.who);
    out.set_rpc(entry.call.rpc);
    out.set_request(entry.call.request);
    out.set_status(entry.status);
    out.set_outcome(entry.outcome);
    if (entry.status == "DEADLINE_EXCEEDED")
      out.set_later(what_came_of(*office.database.archive, entry));
  }
  if (page.more) response.set_next_page_token(std::to_string(page.entries.back().number));
  return response;
}

}  // namespace yonder::admin
