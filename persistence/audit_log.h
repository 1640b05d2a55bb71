// Every admin call that may change something, whatever came of it. Calls block, and throw as
// Store's do.
#pragma once

#include <cstdint>
#include <string>

namespace yonder {

struct AuditedCall {
  std::string who;      // the subject of the operator's token
  std::string rpc;      // such as "Kill"
  std::string request;  // as JSON
};

class AuditLog {
 public:
  virtual ~AuditLog() = default;

  // Before the act, so that nothing is done unlogged. Returns the row's number.
  virtual std::int64_t open(const AuditedCall& call) = 0;
  // `status` is the name of a gRPC code. `outcome` is the response as JSON, or the explanation.
  virtual void close(std::int64_t number, const std::string& status,
                     const std::string& outcome) = 0;
};

}  // namespace yonder
