// Every admin call that may change something, whatever came of it. Calls block, and throw as
// Store's do.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace yonder {

struct AuditedCall {
  std::string who;      // the subject of the operator's token
  std::string rpc;      // such as "Kill"
  std::string request;  // as JSON
};

struct AuditEntry {
  std::int64_t number = 0;
  std::int64_t unix_ms = 0;
  AuditedCall call;
  std::string status;  // empty while it is under way, and for good if its process died then
  std::string outcome;
};

// Each filter may be left out.
struct AuditQuery {
  std::string who;
  std::string rpc;
  std::string status;
  std::string containing;  // in the request
  std::int64_t since_unix_ms = 0;
  std::int64_t before = 0;  // the last number of the page before; zero for the first page
  std::int32_t limit = 50;
};

struct AuditPage {
  std::vector<AuditEntry> entries;  // newest first
  bool more = false;
};

class AuditLog {
 public:
  virtual ~AuditLog() = default;

  // Before the act, so that nothing is done unlogged. Returns the row's number.
  virtual std::int64_t open(const AuditedCall& call) = 0;
  // `status` is the name of a gRPC code. `outcome` is the response as JSON, or the explanation.
  virtual void close(std::int64_t number, const std::string& status,
                     const std::string& outcome) = 0;
  virtual AuditPage read(const AuditQuery& query) = 0;
};

}  // namespace yonder
